//! The questions about short partizan games, the evaluation of terms that they share, and the same games as a library.

mod analyse;
mod board_moves;
mod catalogue;
mod compare;
mod eval;
mod evaluation;
mod form_arithmetic;
mod form_library;
mod goals;
mod identify;
mod law;
mod laws;
mod lemma;
mod library;
mod operators;
mod playing;
mod position;
mod restaging;
mod splitting;
mod summands;
mod tableau;
mod thermal_library;
mod thermography;
mod winner;
mod written;

pub use analyse::{Analyse, AnalyseOutput, NamedValue};
pub use board_moves::{BoardMove, BoardMoves};
pub use catalogue::{Catalogue, CatalogueEntry, CatalogueOutput};
pub use compare::{Compare, CompareOutput};
pub use eval::{Eval, EvalOutput};
pub use form_arithmetic::{four_product, multiset_less};
pub use form_library::Form;
pub use identify::Identify;
pub use law::Law;
pub use laws::{Laws, LawsOutput, Scope};
pub use lemma::Lemma;
pub use library::{Game, Store};
pub use playing::Match;
pub use position::{Description, Position};
pub use restaging::{StatedTerm, restaged};
pub use splitting::Subquestion;
pub use tableau::{Ply, Summand};
pub use thermography::{CooledStops, Thermography, ThermographyOutput};

pub(crate) use evaluation::Evaluation;
pub use winner::{Winner, WinnerOutput, WinningMove};
