//! `gameproof elaborate`.

use std::path::PathBuf;

use gameproof_engine::Error;

use crate::effort::Effort;
use crate::report::{self, Status};
use crate::{files, progress};

/// Turn a certificate into a kernel file, which gameproof-verified checks
#[derive(clap::Args)]
pub struct Arguments {
    /// A certificate, plain or compressed; - is standard input
    #[arg(value_name = "FILE")]
    certificate: PathBuf,
    /// The kernel file to write; - is standard output
    #[arg(long, value_name = "FILE", default_value = "-")]
    output: PathBuf,
    #[command(flatten)]
    effort: Effort,
}

pub fn run(Arguments { certificate, output, effort }: &Arguments) -> Result<Status, Error> {
    let (file, settings) = (files::output("--output", output)?, effort.settings()?);
    let (source, budget) = (files::open(certificate)?, settings.limits.budget(&settings.progress));
    settings.progress.begin("elaborating", None);
    let kernel = progress::during(|| gameproof_elaborator::elaborate(source, &budget))?;
    file.write(|out| out.write_all(kernel.as_bytes())).map(|()| report::DONE)
}
