//! Runs `gameproof-verified`, the checker that is proved sound in Lean, on the kernel file of a certificate.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;

use gameproof_certificates::{Budget, Exceeded, Fault};
use gameproof_checkers::Accepted;

use crate::system::{Scratch, Supervised};

/// The name of the program, which is also the `checker` of its verdicts.
pub const PROGRAM: &str = "gameproof-verified";
/// The limits are looked at no less often than this.
const LONGEST_NAP: Duration = Duration::from_millis(50);

/// Fails if the program cannot be started. Call this before the work, so that it fails early.
pub fn ensure_installed() -> Result<(), Fault> {
    Command::new(PROGRAM).arg("--help").stdin(Stdio::null()).output().map(drop).map_err(cannot_start)
}

fn cannot_start(error: io::Error) -> Fault {
    let cause =
        if error.kind() == io::ErrorKind::NotFound { "it is not on PATH".to_string() } else { error.to_string() };
    Fault::unreadable(&io::Error::other(format!(
        "cannot start {PROGRAM}: {cause}; to build it, install Lean 4.33, run `lake build` in the folder checkers/lean of \
         gameproof's source, and add checkers/lean/.lake/build/bin to PATH"
    )))
}

/// Checks a certificate with the Rust checker, and then with the verified one.
pub fn check(mut source: impl BufRead, budget: &Budget) -> Result<Accepted, Fault> {
    let unreadable = |error| Fault::unreadable(&error);
    let scratch = Scratch::new().map_err(unreadable)?;
    // The source may be a pipe, and is needed twice.
    let path = scratch.path().join("certificate");
    File::create(&path).and_then(|mut copy| io::copy(&mut source, &mut copy)).map_err(unreadable)?;
    let open = || File::open(&path).map(|file| BufReader::with_capacity(1 << 16, file)).map_err(unreadable);
    confirm(open()?, &gameproof_checkers::check(open()?, budget)?, &budget.next_stage())
}

/// The verdict of the verified checker on a certificate, which must have the words and hashes of the Rust checker's.
pub fn confirm(certificate: impl BufRead, accepted: &Accepted, budget: &Budget) -> Result<Accepted, Fault> {
    budget.progress().begin("elaborating", None);
    let kernel = gameproof_elaborator::elaborate(certificate, budget)?;
    budget.progress().begin("verifying", None);
    let (status, said) = run(kernel, budget)?;
    let Accepted { statement, claim_hash, result_hash, .. } = accepted;
    let mut expected = format!("-: accepted\n{statement}\nclaim hash   {claim_hash}\nresult hash  {result_hash}\n");
    // This one fact is verified too.
    if accepted.claim.kind == "catalogue" {
        expected += &format!("antichains   {}\n", accepted.facts["antichains"]);
    }
    let reason = said.splitn(3, ": ").last().unwrap_or_default().trim_end();
    match status.code() {
        Some(0) if said == expected => {
            let mut verified = accepted.clone();
            (verified.checker, verified.theorems) = (PROGRAM, Vec::new());
            Ok(verified)
        }
        Some(0) => {
            Err(Fault::broken("verified", format!("{PROGRAM} proves another statement; please report it: {said}")))
        }
        Some(1) => Err(Fault::broken("verified", format!("{PROGRAM} rejects the kernel file, at {reason}"))),
        Some(3) => Err(Fault::gave_up(format!("{PROGRAM} gave up on the kernel file, at {reason}"))),
        _ => Err(Fault::unreadable(&io::Error::other(format!("{PROGRAM} failed ({status})")))),
    }
}

/// How the program ends on a kernel file, and what it prints. It is stopped at the limits on time and memory.
fn run(kernel: String, budget: &Budget) -> Result<(ExitStatus, String), Fault> {
    let unreadable = |error| Fault::unreadable(&error);
    let scratch = Scratch::new().map_err(unreadable)?;
    let (input, verdict) = (scratch.path().join("kernel"), scratch.path().join("verdict"));
    fs::write(&input, kernel).map_err(unreadable)?;
    let mut command = Command::new(PROGRAM);
    command.arg("-").stdin(File::open(input).map_err(unreadable)?).stdout(File::create(&verdict).map_err(unreadable)?);
    let (mut program, mut nap) = (Supervised::spawn(&mut command).map_err(cannot_start)?, Duration::from_millis(1));
    loop {
        if let Some(status) = program.try_wait().map_err(unreadable)? {
            return Ok((status, fs::read_to_string(&verdict).map_err(unreadable)?));
        }
        let within =
            budget.poll().and_then(|()| Exceeded::check("memory_bytes", budget.max_memory(), program.memory()));
        if let Err(exceeded) = within {
            program.stop().map_err(unreadable)?;
            return Err(exceeded.into());
        }
        std::thread::sleep(nap);
        nap = LONGEST_NAP.min(nap * 3 / 2);
    }
}
