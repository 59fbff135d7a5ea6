//! Counts many small pieces of work, so that threads do not queue for the budget.

use gameproof_certificates::{Budget, Fault};

const STEPS_PER_REPORT: u64 = 1 << 14;

pub(crate) struct Meter<'a> {
    budget: &'a Budget,
    steps: u64,
}

impl<'a> Meter<'a> {
    /// What it has counted is passed on in large amounts, and by [`Meter::report`].
    pub fn new(budget: &'a Budget) -> Self {
        Meter { budget, steps: 0 }
    }

    /// Runs `work` with a meter, and passes on all that it has counted.
    #[inline]
    pub fn run<T>(budget: &Budget, work: impl FnOnce(&mut Meter) -> Result<T, Fault>) -> Result<T, Fault> {
        let mut meter = Meter::new(budget);
        let outcome = work(&mut meter)?;
        meter.report()?;
        Ok(outcome)
    }

    #[inline]
    pub fn step(&mut self, steps: usize) -> Result<(), Fault> {
        self.steps += steps as u64;
        if self.steps < STEPS_PER_REPORT { Ok(()) } else { self.report() }
    }

    pub fn report(&mut self) -> Result<(), Fault> {
        Ok(self.budget.step(std::mem::take(&mut self.steps))?)
    }
}
