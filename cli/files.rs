//! The files that one command reads and writes, and that none of them is two things at once.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use gameproof_engine::{Error, ErrorKind};
use gameproof_experiments::system::{self, Output};

/// What the command will write, by the option that names it.
static OUTPUTS: Mutex<BTreeMap<&str, Output>> = Mutex::new(BTreeMap::new());

static IS_STDIN_TAKEN: AtomicBool = AtomicBool::new(false);

fn outputs() -> MutexGuard<'static, BTreeMap<&'static str, Output>> {
    OUTPUTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Forgets the files of the last command, as the repl does for each line. Its own input stays in use.
pub fn next_command() {
    outputs().clear();
    system::forget_inputs();
    system::note_input(Path::new("/dev/stdin"));
}

/// The output that an option names; `-` is standard output. Call this before the work, so that it fails early.
pub fn output(option: &'static str, path: &Path) -> Result<Output, Error> {
    let path = if path == Path::new("-") { Path::new("/dev/stdout") } else { path };
    let (output, mut outputs) = (Output::new(path)?, outputs());
    if let Some((other, _)) = outputs.iter().find(|(other, earlier)| **other != option && earlier.is_at(path)) {
        let message = format!("{other} and {option} both name {}; each needs a file of its own", path.display());
        return Err(Error::new(ErrorKind::Input, message));
    }
    outputs.insert(option, output.clone());
    Ok(output)
}

/// The same for an option that may be left out.
pub fn optional_output(option: &'static str, path: &Option<impl AsRef<Path>>) -> Result<Option<Output>, Error> {
    path.as_ref().map(|path| output(option, path.as_ref())).transpose()
}

pub fn failed(action: &str, path: &Path, error: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Io, format!("cannot {action} {}: {error}", path.display()))
}

/// The path of a name. No shell sees inside the quotation marks of `graph("~/FILE")`, so `~/` is expanded here.
pub fn at_home(name: &str) -> PathBuf {
    name.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest))).unwrap_or_else(|| name.into())
}

/// Opens a file or a pipe; `-` is standard input, which has one reader.
pub fn open(path: &Path) -> Result<Box<dyn BufRead>, Error> {
    if path == Path::new("-") {
        if IS_STDIN_TAKEN.swap(true, Relaxed) {
            return Err(failed("read", path, "standard input is in use already; name a file"));
        }
        system::note_input(Path::new("/dev/stdin"));
        return Ok(Box::new(BufReader::new(io::stdin())));
    }
    if let Some((option, _)) = outputs().iter().find(|(_, output)| output.is_at(path)) {
        return Err(failed(
            "write",
            path,
            format!("it is an input too, and would be lost; give {option} another name"),
        ));
    }
    system::note_input(path);
    let mut source = BufReader::with_capacity(1 << 16, File::open(path).map_err(|error| failed("read", path, error))?);
    source.fill_buf().map_err(|error| failed("read", path, error))?;
    Ok(Box::new(source))
}

/// The file itself, or the certificates in a folder, which are to be merged.
pub fn certificates_at(path: &Path) -> Result<Vec<PathBuf>, Error> {
    let unreadable = |error| failed("read", path, error);
    if path == Path::new("-") || path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir()) {
        return Err(failed("merge", path, "a certificate is read twice for that, so it must be a file"));
    }
    if !path.is_dir() {
        return Ok(vec![path.to_path_buf()]);
    }
    let mut found = Vec::new();
    for entry in path.read_dir().map_err(unreadable)? {
        let entry = entry.map_err(unreadable)?;
        let name = entry.file_name().to_string_lossy().to_lowercase();
        let is_certificate = !name.starts_with('.') && (name.ends_with(".jsonl") || name.ends_with(".jsonl.zst"));
        found.extend(is_certificate.then(|| entry.path()));
    }
    found.sort();
    Ok(found)
}
