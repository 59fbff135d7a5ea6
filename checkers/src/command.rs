//! The command line of the checker, shared by `gameproof-check` and `gameproof check`.

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use clap::Parser;
use gameproof_certificates::{
    Budget, Cause, Digest, Fault, Progress, Value, json, parse_seconds, parse_size, printable,
};

use crate::verdict::Accepted;

/// Check certificates from the definitions, and say what they prove
#[derive(Debug, Parser)]
#[command(name = "gameproof-check", version)]
pub struct Arguments {
    /// Certificates, plain or compressed; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print one JSON object for each file
    #[arg(long)]
    json: bool,
    /// Reject a certificate whose result hash is another
    #[arg(long, value_name = "HASH")]
    expect: Option<Digest>,
    /// Give up past this much memory, such as 512M or 1G [default: 8G, or half of what is available if that is less]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    max_memory: Option<u64>,
    /// Give up past this many steps
    #[arg(long, value_name = "N", default_value_t = Budget::DEFAULT_STEPS)]
    max_steps: u64,
    /// Give up on a file after this long
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    timeout: Option<Duration>,
    /// Use at most this many threads [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

/// What gives the verdict on one certificate.
pub type Checker = fn(Box<dyn BufRead>, &Budget) -> Result<Accepted, Fault>;

/// Runs the checker on the arguments of this process, with a default for `--max-memory`.
pub fn main(memory: u64) -> ExitCode {
    let arguments = Arguments::try_parse().unwrap_or_else(|error| {
        if error.use_stderr() {
            let _ = write!(io::stderr(), "{}", printable(&error.to_string()));
            std::process::exit(2);
        }
        error.exit()
    });
    let progress = Progress::with_listener(|note| drop(writeln!(io::stderr(), "{note}")));
    if io::stderr().is_terminal() {
        let watched = progress.clone();
        std::thread::spawn(move || show(&watched));
    }
    ExitCode::from(run(&arguments, crate::verdict::check, memory, &progress, &mut io::stdout()))
}

/// Says every few seconds how far the work has come.
fn show(progress: &Progress) {
    loop {
        std::thread::sleep(Duration::from_secs(2));
        let _ = match progress.snapshot() {
            (phase, done, Some(total)) => writeln!(io::stderr(), "{phase}: {done} of {total}"),
            (phase, done, None) => writeln!(io::stderr(), "{phase}: {done} bytes"),
        };
    }
}

/// Checks each file and prints its verdict to `out`. Returns the exit status, which is 0 only if all were accepted.
pub fn run(arguments: &Arguments, checker: Checker, memory: u64, progress: &Progress, out: &mut dyn Write) -> u8 {
    let mut statuses = Vec::new();
    for path in &arguments.files {
        let memory = arguments.max_memory.unwrap_or(memory);
        let budget = Budget::new(memory, arguments.max_steps, arguments.timeout, progress.clone());
        let outcome = check_file(path, arguments, checker, &budget);
        let (verdict, status) = classify(&outcome);
        let report =
            if arguments.json { as_json(path, verdict, outcome).to_string() } else { as_text(path, verdict, &outcome) };
        if let Err(error) = out.write_all(printable(&(report + "\n")).as_bytes()).and_then(|()| out.flush()) {
            let _ = writeln!(io::stderr(), "error: cannot write the verdict: {error}");
            return 2;
        }
        statuses.push(status);
    }
    // A rejection says the most, so no other failure may hide it.
    if statuses.contains(&1) { 1 } else { statuses.into_iter().max().unwrap_or(2) }
}

fn check_file(path: &Path, arguments: &Arguments, checker: Checker, budget: &Budget) -> Result<Accepted, Fault> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(arguments.threads.map_or(0, usize::from)).build();
    budget.progress().begin("checking", None);
    let accepted = pool.map_err(|error| Fault::unreadable(&io::Error::other(error)))?.install(|| {
        let source: Box<dyn BufRead> = match path.to_str() {
            Some("-") => Box::new(io::stdin().lock()),
            Some(name) if name.ends_with(".tar") || name.ends_with(".tar.zst") => {
                let hint = "this is an archive; unpack it, and check the certificates in it";
                return Err(Fault::unreadable(&io::Error::other(hint)));
            }
            _ => Box::new(BufReader::with_capacity(
                1 << 16,
                File::open(path).map_err(|error| Fault::unreadable(&error))?,
            )),
        };
        checker(source, budget)
    })?;
    if let Some(expected) = arguments.expect {
        ensure!(
            accepted.result_hash == expected,
            "expect",
            "the result hash is {}, not {expected}",
            accepted.result_hash
        );
    }
    Ok(accepted)
}

fn classify(outcome: &Result<Accepted, Fault>) -> (&'static str, u8) {
    match outcome.as_ref().map_err(Fault::cause) {
        Ok(_) => ("accepted", 0),
        Err(Cause::Broken(_)) => ("rejected", 1),
        Err(Cause::Unreadable) => ("gave-up", 2),
        Err(_) => ("gave-up", 3),
    }
}

fn as_json(path: &Path, verdict: &str, mut outcome: Result<Accepted, Fault>) -> Value {
    // The facts may be most of the memory, so they are moved and not copied.
    let mut object = outcome.as_mut().map_or(json!({}), |accepted| accepted.facts.take());
    let accepted = outcome.as_ref().ok();
    object["file"] = json!(path.to_string_lossy());
    object["verdict"] = json!(verdict);
    object["checked"] = json!(accepted.is_some());
    object["checker"] = json!(accepted.map(|accepted| accepted.checker));
    object["kind"] = json!(accepted.map(|accepted| &accepted.claim.kind));
    object["claim"] = json!(accepted.map(|accepted| &accepted.claim.claim));
    object["result"] = json!(accepted.map(|accepted| &accepted.result));
    object["statement"] = json!(accepted.map(|accepted| &accepted.statement));
    object["claim_hash"] = json!(accepted.map(|accepted| accepted.claim_hash));
    object["result_hash"] = json!(accepted.map(|accepted| accepted.result_hash));
    object["theorems"] = json!(accepted.map(|accepted| &accepted.theorems));
    if let Err(fault) = &outcome {
        let (kind, mut error) = match fault.cause() {
            Cause::Broken(rule) => ("rejected", json!({"rule": rule})),
            Cause::Limit(exceeded) => ("limit", json!(exceeded)),
            Cause::Unknown => ("unknown", json!({})),
            _ => ("io", json!({})),
        };
        error["kind"] = json!(kind);
        error["message"] = json!(fault.to_string());
        error["line"] = json!(fault.line());
        object["error"] = error;
    }
    object
}

fn as_text(path: &Path, verdict: &str, outcome: &Result<Accepted, Fault>) -> String {
    // A file's name must not be able to pass for a line of the verdict.
    let name = path.to_string_lossy().replace(char::is_control, "?");
    match outcome {
        Err(fault) => format!("{name}: {verdict}: {fault}"),
        Ok(Accepted { statement, theorems, claim_hash, result_hash, checker, .. }) => {
            let theorems = if theorems.is_empty() { "none".to_string() } else { theorems.join(", ") };
            format!(
                "{name}: {verdict}\n{statement}\nchecker      {checker}\ntheorems     {theorems}\n\
                 claim hash   {claim_hash}\nresult hash  {result_hash}"
            )
        }
    }
}
