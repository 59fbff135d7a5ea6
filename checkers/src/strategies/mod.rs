//! Strategies, which prove who wins a sum without its value. `docs/format/strategies.md` defines them.
//!
//! | Section of that page | Files |
//! |---|---|
//! | States | `state`, `moves`, `fixed`, `listed` |
//! | Records | `goals`, `choices` |
//! | The proof that a state is won or lost | `proof`, `known` |
//! | Premises | `premises` |
//!
//! What concerns the positions of a stage is in `rules`: its files `cuts`, `ending`, `packed` and `played`.

mod choices;
mod fixed;
mod goals;
mod known;
mod listed;
mod moves;
mod premises;
mod proof;
mod shown;
mod state;

pub(crate) use goals::{Goals, player};
pub(crate) use premises::Premises;
pub use shown::LostState;
