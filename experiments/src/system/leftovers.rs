//! Temporary files, temporary folders and started programs, which must not outlive the work even if it is interrupted.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus};
use std::sync::{Mutex, MutexGuard, PoisonError};

use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System, UpdateKind};

/// A variable that a program hands on to all it starts, so that they can be found once their parent is gone.
const MARK: &str = "GAMEPROOF_RUN";
/// Processes that still multiply after so many sweeps are given up on.
const MAX_SWEEPS: usize = 100;

struct Left {
    paths: BTreeSet<PathBuf>,
    /// Each program by its number and its mark.
    programs: BTreeSet<(u32, String)>,
}

static LEFT: Mutex<Left> = Mutex::new(Left { paths: BTreeSet::new(), programs: BTreeSet::new() });

fn left() -> MutexGuard<'static, Left> {
    LEFT.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Ends the process at once, as on Ctrl-C. The lock is held to the end, so that nothing else is begun.
pub fn clean_up_and_exit(status: i32) -> ! {
    let left = left();
    left.programs.iter().for_each(|(number, mark)| stop(Some(*number), mark));
    for path in &left.paths {
        let _ = std::fs::remove_file(path).or_else(|_| std::fs::remove_dir_all(path));
    }
    std::process::exit(status)
}

/// While this lives, an interruption removes its path.
pub(super) struct Leftover(PathBuf);

impl Leftover {
    pub fn make<T>(make: impl FnOnce() -> io::Result<(PathBuf, T)>) -> io::Result<(T, Leftover)> {
        let mut left = left();
        let (path, made) = make()?;
        left.paths.insert(path.clone());
        Ok((made, Leftover(path)))
    }
}

impl Drop for Leftover {
    fn drop(&mut self) {
        left().paths.remove(&self.0);
    }
}

/// A temporary folder.
pub(crate) struct Scratch {
    folder: tempfile::TempDir,
    _leftover: Leftover,
}

impl Scratch {
    pub fn new() -> io::Result<Scratch> {
        let make = || tempfile::Builder::new().prefix("gameproof-").tempdir().map(|it| (it.path().to_path_buf(), it));
        Leftover::make(make).map(|(folder, _leftover)| Scratch { folder, _leftover })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

/// A running program, which an interruption stops together with all that it has started.
pub(crate) struct Supervised {
    child: Child,
    mark: String,
}

impl Supervised {
    pub fn spawn(command: &mut Command) -> io::Result<Supervised> {
        let (mut left, mark) = (left(), format!("{:032x}", fastrand::u128(..)));
        let child = command.env(MARK, &mark).spawn()?;
        left.programs.insert((child.id(), mark.clone()));
        Ok(Supervised { child, mark })
    }

    pub fn wait(&mut self) -> io::Result<ExitStatus> {
        self.child.wait()
    }

    pub fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        self.child.try_wait()
    }

    /// The bytes that it holds now, or 0 if the system does not say.
    pub fn memory(&self) -> u64 {
        let (Ok(mut system), number) = (System::new(), Pid::from_u32(self.child.id())) else { return 0 };
        let wanted = ProcessRefreshKind::nothing().without_tasks().with_memory();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[number]), false, wanted);
        system.process(number).map_or(0, Process::memory)
    }

    /// Stops whatever is left of it.
    pub fn stop(mut self) -> io::Result<()> {
        // The number of a program that has ended may be another's by now.
        stop(self.child.try_wait()?.is_none().then(|| self.child.id()), &self.mark);
        self.child.kill().and_then(|()| self.child.wait()).map(drop)
    }
}

impl Drop for Supervised {
    fn drop(&mut self) {
        left().programs.remove(&(self.child.id(), self.mark.clone()));
    }
}

/// A process group would miss what `timeout` or `setsid` starts, and would keep Ctrl-C and Ctrl-Z from the program.
fn stop(program: Option<u32>, mark: &str) {
    let Ok(mut system) = System::new() else { return };
    let mark = format!("{MARK}={mark}");
    let wanted = ProcessRefreshKind::nothing().without_tasks().with_environ(UpdateKind::Always);
    for _ in 0..MAX_SWEEPS {
        system.refresh_processes_specifics(ProcessesToUpdate::All, true, wanted);
        let is_marked = |process: &Process| {
            program.map(Pid::from_u32) == Some(process.pid()) || process.environ().iter().any(|entry| *entry == *mark)
        };
        let is_ours = |process: &&Process| {
            let line = std::iter::successors(Some(*process), |process| system.process(process.parent()?));
            process.status() != ProcessStatus::Zombie && line.take(system.processes().len()).any(is_marked)
        };
        if system.processes().values().filter(is_ours).filter(|process| process.kill()).count() == 0 {
            return;
        }
    }
}
