//! The Snakemake workflow that runs the parts of a census or of a strategy as jobs, and merges them.

use std::path::{Path, PathBuf};

use gameproof_certificates::parse_size;
use gameproof_engine::{Error, ErrorKind};
use serde_json::{Value, json};

use crate::files;
use crate::report::{self, Status};

const LEAST_MEMORY: u64 = 128 << 20;

#[derive(clap::Args)]
pub struct Jobs {
    /// The cores of each job
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: u16,
    /// The memory of each job, such as 512M or 16G
    #[arg(long, value_name = "SIZE", default_value = "4G", value_parser = parse_size)]
    memory: u64,
    /// The time limit of each job
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = clap::value_parser!(u32).range(1..))]
    minutes: u32,
    /// Print the names of the files as one JSON object
    #[arg(long)]
    json: bool,
}

impl Jobs {
    /// Writes the workflow for the question that `config` describes, with some rule files by their names.
    pub fn write(&self, folder: &Path, mut config: Value, rule_files: Vec<(String, String)>) -> Result<Status, Error> {
        let Jobs { threads, memory, minutes, json } = self;
        if *memory < LEAST_MEMORY {
            return Err(Error::new(
                ErrorKind::Input,
                format!("a job needs --memory of 128M or more, not {memory} bytes"),
            ));
        }
        let program = std::env::current_exe().ok().and_then(|path| path.to_str().map(String::from));
        let job = json!({"threads": threads, "memory_mb": memory >> 20, "minutes": minutes});
        config["gameproof"] = json!(program.as_deref().unwrap_or("gameproof"));
        (config["shard_job"], config["merge_job"], config["check_merge"]) = (job.clone(), job, json!(true));
        let contents = [
            ("Snakefile".to_string(), include_str!("Snakefile").to_string()),
            ("config.json".to_string(), format!("{config:#}\n")),
            ("profiles/slurm/config.yaml".to_string(), include_str!("slurm.yaml").to_string()),
        ];
        let contents =
            Vec::from_iter(contents.into_iter().chain(rule_files).map(|(name, text)| (folder.join(name), text)));
        // A file that differs has been edited, or belongs to another question whose certificates lie beside it.
        let differs = |(path, text): &&(PathBuf, String)| std::fs::read(path).is_ok_and(|old| old != text.as_bytes());
        if let Some((path, _)) = contents.iter().find(differs) {
            return Err(files::failed("write", path, "it exists with other contents; choose another --folder"));
        }
        std::fs::create_dir_all(folder.join("profiles/slurm"))
            .map_err(|error| files::failed("write", folder, error))?;
        for (path, text) in &contents {
            files::output("--folder", path)?.write(|out| out.write_all(text.as_bytes()))?;
        }
        let names = Vec::from_iter(contents.iter().map(|(path, _)| path.display().to_string()));
        report::line(&if *json {
            json!({"files": names}).to_string()
        } else {
            format!(
                "wrote {}\nIn that folder, run `snakemake --cores all` here, or `snakemake --profile profiles/slurm` on Slurm.",
                names.join(", ")
            )
        })?;
        Ok(report::DONE)
    }
}
