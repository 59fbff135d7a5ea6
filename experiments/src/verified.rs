//! Runs `gameproof-verified`, the checker that is proved sound in Lean, on the kernel file of a certificate.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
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
pub fn check(source: impl BufRead, budget: &Budget) -> Result<Accepted, Fault> {
    ensure_installed()?;
    let unreadable = |error| Fault::unreadable(&error);
    let mut copy = tempfile::tempfile().map_err(unreadable)?;
    let accepted = gameproof_checkers::check(BufReader::with_capacity(1 << 16, Tee(source, &copy)), budget)?;
    copy.rewind().map_err(unreadable)?;
    confirm(BufReader::with_capacity(1 << 16, copy), &accepted, &budget.next_stage())
}

/// Keeps what it reads in a file. A certificate is needed twice, and may come from a pipe that never ends.
struct Tee<'a, R>(R, &'a File);

impl<R: Read> Read for Tee<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        self.1.write_all(&buffer[..count]).map(|()| count)
    }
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
