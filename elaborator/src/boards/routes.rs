//! Routes, which lead from a position by splits and images to known positions. `docs/format/kernel.md` defines them.

use gameproof_certificates::Fault;
use gameproof_certificates::records::short::ValueRow;

use super::facts::Facts;
use super::maps::Least;
use super::stage::Stage;
use crate::lines::Lines;

const EMPTY: u8 = 2;
const SPLIT_BY_TIES: u8 = 5;
const SPLIT: u8 = 8;
const LEAVE_OPEN: u8 = 11;

/// A row, and whether its negative is meant.
pub(crate) type SignedRow = (ValueRow, bool);

/// A position that has a line in the kernel file.
#[derive(Clone, Copy)]
pub(crate) struct Known {
    pub number: u32,
    /// `None` if it has no parts.
    pub value: Option<SignedRow>,
}

/// Where a route ends.
pub(crate) enum End<const N: usize> {
    Value(SignedRow),
    Open(Least<N>),
}

/// A route as it is written.
pub(crate) struct Route<'a, const N: usize> {
    pub hints: &'a mut Lines,
    /// A part of more cells than these is left open.
    pub valued: usize,
    pub ends: Vec<End<N>>,
}

impl<'a, const N: usize> Route<'a, N> {
    pub fn to_values(hints: &'a mut Lines) -> Self {
        Route { hints, valued: usize::MAX, ends: Vec::new() }
    }

    fn end_at(&mut self, Known { number, value }: Known, exchange: bool) {
        self.hints.number(3 * u64::from(number));
        self.ends.extend(value.map(|(row, is_negative)| End::Value((row, is_negative != exchange))));
    }

    pub fn leave_open(hints: &mut Lines) {
        hints.number(LEAVE_OPEN);
    }
}

impl<const N: usize> Stage<N> {
    /// Splits off one piece after the other by ties, which is quick to check, and then divides each into its parts.
    pub fn route(&mut self, position: Facts<N>, route: &mut Route<N>) -> Result<(), Fault> {
        let mut rest = self.maps.sort_twins(&self.system, position, route.hints);
        if rest.is_empty() {
            route.hints.number(EMPTY);
        }
        while !rest.is_empty() {
            let piece = self.ties.first_piece(&self.system, rest);
            if piece != rest {
                self.system.write_untied(rest, piece, route.hints.number(SPLIT_BY_TIES));
            }
            self.route_piece(piece, route)?;
            rest = rest - piece;
        }
        Ok(())
    }

    fn route_piece(&mut self, piece: Facts<N>, route: &mut Route<N>) -> Result<(), Fault> {
        if piece.len() <= route.valued
            && let Some(&known) = self.known.get(&piece)
        {
            route.end_at(known, false);
            return Ok(());
        }
        let may = self.system.may(piece);
        let parts = self.system.parts(may);
        match parts[..] {
            [only] if piece.is_within(only) => self.route_part(piece, route),
            [] => self.route_once(piece, may, &parts, route),
            [_] if route.valued == usize::MAX && self.has_all_negatives => self.route_once(piece, may, &parts, route),
            _ => self.route_parts(piece, may, &parts, route),
        }
    }

    /// Makes a piece of at most one part known, so that the checker looks at its rewrites only once.
    fn route_once(
        &mut self,
        piece: Facts<N>,
        may: Facts<N>,
        parts: &[Facts<N>],
        route: &mut Route<N>,
    ) -> Result<(), Fault> {
        let mut line = Lines::default();
        piece.write(line.line("routed"));
        let mut own = Route::to_values(&mut line);
        self.route_parts(piece, may, parts, &mut own)?;
        let value = if let [End::Value(value)] = own.ends[..] { Some(value) } else { None };
        route.end_at(self.make_known(piece, value, line), false);
        Ok(())
    }

    fn route_parts(
        &mut self,
        mut rest: Facts<N>,
        mut may: Facts<N>,
        parts: &[Facts<N>],
        route: &mut Route<N>,
    ) -> Result<(), Fault> {
        if parts.is_empty() {
            self.system.write_split(rest, may, [Facts::NONE; 2], route.hints.number(SPLIT));
            route.hints.number(EMPTY);
        }
        for (place, &part) in parts.iter().enumerate() {
            let others: Facts<N> = parts[place + 1..].iter().copied().collect();
            if others.is_empty() && rest.is_within(part) {
                return self.route_part(rest, route);
            }
            self.system.write_split(rest, may, [part, others], route.hints.number(SPLIT));
            self.route_part(rest & part, route)?;
            (rest, may) = (rest & others, may & others);
        }
        route.hints.number(EMPTY);
        Ok(())
    }

    fn route_part(&mut self, part: Facts<N>, route: &mut Route<N>) -> Result<(), Fault> {
        let least = self.maps.least(&self.system, part, route.hints);
        if part.len() > route.valued {
            Route::<N>::leave_open(route.hints);
            route.ends.push(End::Open(least));
            return Ok(());
        }
        let missing = || Fault::broken("missing-position", "no earlier step gives the value of a part");
        route.end_at(*self.known.get(&least.position).ok_or_else(missing)?, least.exchange);
        Ok(())
    }
}
