//! Games on a grid or a graph. The rules are ground to the rewrites of one board, and all else follows from those.

mod families;
mod ground;
mod images;
mod labelling;
mod listing;
mod maps;
mod parts;
mod planes;
mod search;
mod shape;
mod stages;
mod strategy;
mod walking;

pub(super) use ground::{RecentGrounds, followers, stays_whole};
pub use listing::{ListedRewrite, Listing};
pub(super) use shape::{MOST_CELLS, Shape};
pub(super) use stages::{Placement, Stages};
pub(super) use strategy::Letters;
pub(crate) use strategy::{Fact, Goal, Knowledge, Start, Strategies, Sum, Task};
