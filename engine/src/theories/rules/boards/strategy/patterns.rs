//! Learns, while the search runs, in which surroundings a move tends to win. It knows nothing of any game beforehand.

use std::hash::{Hash, Hasher};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use rustc_hash::FxHasher;

use super::glance::Candidate;
use crate::theories::rules::boards::families::Families;
use crate::theories::rules::boards::ground::Ground;
use crate::theories::rulesets::Word;

const RINGS: usize = 3;
const MOST_WEIGHT_BITS: u32 = 18;
const LEARNING_RATE: f32 = 0.025;

/// A winning move is also preferred to so many that were not tried, at half the rate. To keep to the same kinds of move
/// leads to the same states more often.
const UNTRIED: usize = 2;

/// For each ring of cells around a move in a part, the weight that its contents have.
pub(super) type Surroundings = Option<[u32; RINGS]>;

pub(super) struct Patterns<B> {
    /// The bits of floating-point numbers. A lost update does no harm.
    weights: Box<[AtomicU32]>,
    /// For each family and each anchor, three sets of cells around the move, each within the next.
    rings: Vec<Vec<[B; RINGS]>>,
}

impl<B: Word> Patterns<B> {
    pub fn new(ground: &Ground, families: &Families<B>) -> Self {
        let set_of = |cells: &Vec<u16>| cells.iter().map(|&cell| cell.into()).fold(B::zero(), B::toggled);
        let neighbours = Vec::from_iter(ground.neighbours.iter().map(set_of));
        // With the cells that have at least one neighbour in the set, and with those that have at least two.
        let grown = |set: B| {
            let (mut once, mut twice) = (set, set);
            set.for_each_cell(|cell| {
                (once, twice) = (once | neighbours[cell as usize], twice | once & neighbours[cell as usize]);
            });
            [once, twice]
        };
        let around = |touched: B| {
            let [near, _] = grown(touched);
            let [further, with_corners] = grown(near);
            let beyond = grown(further)[0];
            if with_corners == near {
                [further, beyond, grown(grown(beyond)[0])[0]]
            } else {
                [near, with_corners, further]
            }
        };
        let rings = families.all.iter().map(|family| {
            let touched = family.entries.iter().map(|entry| entry.offset).fold(B::zero(), B::toggled);
            let at = |anchor| if family.anchors.has(anchor) { around(touched << anchor) } else { [B::zero(); RINGS] };
            (0..ground.shape.cells as u32).map(at).collect()
        });
        let bits = (ground.shape.cells as u32 / 2 + 6).min(MOST_WEIGHT_BITS);
        Patterns { weights: (0..1 << bits).map(|_| AtomicU32::new(0)).collect(), rings: rings.collect() }
    }

    #[inline]
    pub fn surroundings(&self, position: &[B], family: u32, anchor: u32) -> Surroundings {
        let rings = &self.rings[family as usize][anchor as usize];
        Some(std::array::from_fn(|ring| {
            let mut hasher = FxHasher::default();
            (family, ring).hash(&mut hasher);
            for seen in position.iter().map(|&plane| plane & rings[ring]) {
                (seen >> anchor | seen << (B::BITS - 1 - anchor) << 1).hash(&mut hasher);
            }
            (hasher.finish().wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - self.weights.len().ilog2())) as u32
        }))
    }

    /// How much such surroundings speak against a move.
    #[inline]
    pub fn weight(&self, surroundings: Surroundings) -> f32 {
        surroundings.iter().flatten().map(|&place| f32::from_bits(self.weights[place as usize].load(Relaxed))).sum()
    }

    /// Hears that a move won after some had failed, and before some were tried.
    pub fn learn(&self, winning: &Candidate, failed: &[Candidate], untried: &[Candidate]) {
        failed.iter().for_each(|other| self.prefer(winning, other, 1.));
        untried.iter().take(UNTRIED).for_each(|other| self.prefer(winning, other, 0.5));
    }

    /// A step of logistic regression on the pair, with a cheaper curve of the same shape.
    pub fn prefer(&self, better: &Candidate, worse: &Candidate, rate: f32) {
        let gap = self.weight(better.surroundings) - self.weight(worse.surroundings);
        let step = rate * LEARNING_RATE * (0.5 + 0.5 * gap / (1.5 + gap.abs()));
        for (candidate, step) in [(better, -step), (worse, step)] {
            for weight in candidate.surroundings.iter().flatten().map(|&place| &self.weights[place as usize]) {
                weight.store((f32::from_bits(weight.load(Relaxed)) + step).to_bits(), Relaxed);
            }
        }
    }
}
