# For Snakemake 8 or later, with snakemake-executor-plugin-slurm. Each job's cores, memory and time are in config.json.
executor: slurm
jobs: 100
retries: 2
keep-going: true
rerun-incomplete: true
latency-wait: 60
# If the cluster asks for them:
# default-resources:
#   slurm_account: "my-account"
#   slurm_partition: "my-partition"
