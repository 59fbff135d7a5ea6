//! Weights of facts that every rewrite lowers, from the measures of `docs/format/strategies.md`.

use gameproof_certificates::Fault;
use num_bigint::BigUint;

use crate::boards::{Rewrite, System};

/// The most by which a rewrite can raise a measure.
fn rise<const N: usize>(rewrite: &Rewrite<N>, system: &System<N>, measure: &[i64]) -> i64 {
    let at = |fact: usize| match rewrite.removed.has(fact) {
        true => {
            rewrite.written([fact].into_iter().collect()).members().map(|new| measure[new]).sum::<i64>() - measure[fact]
        }
        false => 0,
    };
    let of_tests: i64 = rewrite.tests.iter().filter_map(|test| test.members().map(at).max()).sum();
    let untested = Vec::from_iter((rewrite.removed - rewrite.tested).members());
    let of_cell = |facts: &[usize]| facts.iter().map(|&fact| at(fact)).fold(0, i64::max);
    of_tests + untested.chunk_by(|a, b| a / system.width == b / system.width).map(of_cell).sum::<i64>()
}

/// Each measure outweighs all that are taken after it. A graph has one row.
pub(crate) fn weights<const N: usize>(system: &System<N>, columns: usize) -> Result<Vec<BigUint>, Fault> {
    let (width, cells, mut measures) = (system.width, system.cells, Vec::new());
    let all = (1u32 << width) - 1;
    for letters in (0..width).flat_map(|letter| [1 << letter, all ^ 1 << letter]).chain([all]) {
        for kind in 0..5 {
            let weight = |cell| {
                [1, 1 + cell / columns, cells - cell / columns, 1 + cell % columns, cells - cell % columns][kind]
            };
            let of_fact = |fact| i64::from(letters >> (fact % width) & 1) * weight(fact / width) as i64;
            measures.push(Vec::from_iter((0..cells * width).map(of_fact)));
        }
    }
    let (mut weights, mut remaining) = (vec![BigUint::ZERO; cells * width], Vec::from_iter(&system.rewrites));
    while !remaining.is_empty() {
        let helps = |measure: &&Vec<i64>| {
            let mut rises = remaining.iter().map(|rewrite| rise(rewrite, system, measure));
            rises.clone().all(|rise| rise <= 0) && rises.any(|rise| rise < 0)
        };
        let endless = || Fault::broken("endless", "no measure shows that play on the stage must end");
        let measure = measures.iter().find(helps).ok_or_else(endless)?;
        remaining.retain(|rewrite| rise(rewrite, system, measure) == 0);
        for (weight, part) in weights.iter_mut().zip(measure) {
            *weight = &*weight * (2 * width * cells * cells) + part.unsigned_abs();
        }
    }
    Ok(weights)
}
