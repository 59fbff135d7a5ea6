//! Cuts: the pieces into which a strategy divides a part, and the moves that are given up by that.

use gameproof_certificates::Fault;

use super::families::{Family, Touch};
use crate::rulesets::Word;
use crate::side::Side;

/// So many cells share a number, which then has one digit.
const GROUP: usize = 5;

/// Gives the next number of a proof.
pub(crate) type Numbers<'a> = dyn FnMut() -> Result<usize, Fault> + 'a;

/// Reads a count and so many cuts, and lists the pieces into which they divide these cells.
pub(super) fn read_pieces<B: Word>(mut left: B, number: &mut Numbers, pieces: &mut Vec<B>) -> Result<(), Fault> {
    pieces.clear();
    for _ in 0..number()? {
        let (mut piece, mut cells) = (B::none(), left.members().peekable());
        while cells.peek().is_some() {
            let mut bits = number()?;
            for cell in cells.by_ref().take(GROUP) {
                if bits % 2 == 1 {
                    piece.toggle(cell);
                }
                bits /= 2;
            }
            ensure!(bits == 0, "choice", "a bit of a cut stands for no cell");
        }
        ensure!(!piece.is_empty() && piece != left, "choice", "a cut takes no cell, or leaves none");
        pieces.push(piece);
        left = left ^ piece;
    }
    pieces.push(left);
    Ok(())
}

/// Every possible rewrite that crosses a piece belongs to the winner alone, and has a test inside it and one outside.
/// The `sides` are the piece and all other cells of the part.
#[inline]
pub(super) fn confirm_given_up<B: Word>(
    family: &Family<B>,
    possible: B,
    sides: [B; 2],
    loser: Side,
) -> Result<(), Fault> {
    // The anchors at which one of these effects falls on a side.
    let meeting = |touches: &[Touch], side: B| touches.iter().fold(B::none(), |met, touch| met | side >> touch.offset);
    let tested = sides.map(|side| meeting(&family.tests, side));
    let [inside, outside] = [0, 1].map(|side| tested[side] | meeting(&family.totals, sides[side]));
    let crossing = possible & inside & outside;
    ensure!(crossing.is_empty() || !family.players.has(loser), "cut", "a move of the loser may cross the cut");
    ensure!(!crossing.meets(!(tested[0] & tested[1])), "cut", "a move crosses the cut without a test on each side");
    Ok(())
}
