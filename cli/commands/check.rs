//! `gameproof check`: the standalone checker, with a progress bar.

use std::io::{self, Write};

use gameproof_checkers::command::{self, Checker};
use gameproof_experiments::verified;

use crate::effort::DEFAULT_MEMORY;
use crate::progress;
use crate::report::Status;

/// Check certificates from the definitions, and say what they prove
#[derive(clap::Args)]
#[group(skip)]
pub struct Arguments {
    #[command(flatten)]
    checking: command::Arguments,
    /// Accept only what gameproof-verified, the checker that is proved sound in Lean, accepts too
    #[arg(long)]
    verified: bool,
}

pub fn run(arguments: &Arguments) -> Status {
    let checker: Checker = if arguments.verified { verified::check } else { gameproof_checkers::check };
    progress::during(|| {
        command::run(&arguments.checking, checker, *DEFAULT_MEMORY, &progress::watched(), &mut BelowBar)
    })
}

/// Standard output, written after the bar has left the line.
struct BelowBar;

impl Write for BelowBar {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        progress::clear();
        io::stdout().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}
