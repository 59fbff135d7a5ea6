//! Writes what a computation found as values and steps, each after all that it needs.

use gameproof_certificates::Writer;
use gameproof_certificates::records::short::{self, ValueRow};

use super::reduce::Rewrite;
use super::{Node, Side, Tables};
use crate::foundation::Result;
use crate::foundation::writing::write_lines;

/// Nodes take at least this many words, so a table with one place for that many words has a place for each node.
const NODE_WORDS: usize = 4;
const UNLISTED: ValueRow = ValueRow::MAX;

/// The row of each listed value. Rows keep the order of their nodes, so sorted options stay sorted.
pub(crate) struct Rows(Vec<ValueRow>);

impl Rows {
    pub fn of(&self, node: Node) -> ValueRow {
        self.0[node.0 as usize / NODE_WORDS]
    }

    pub fn of_all(&self, nodes: impl IntoIterator<Item = Node>) -> Vec<ValueRow> {
        nodes.into_iter().map(|node| self.of(node)).collect()
    }
}

impl Tables {
    /// Writes the values that `wanted` and the steps need, and then the steps.
    pub(crate) fn write_steps(&self, writer: &mut Writer, wanted: impl IntoIterator<Item = Node>) -> Result<Rows> {
        self.budget.progress().begin("writing the proof", None);
        let mut worker = self.worker();
        let traces = self
            .stated_forms
            .iter()
            .map(|(form, value)| form.traced.then(|| worker.trace(&form.options, *value)).transpose());
        let traces = traces.collect::<Result<Vec<_>>>()?;

        let mut named: Vec<Node> = wanted.into_iter().collect();
        named.extend(self.negatives.iter().flat_map(|&(g, negative)| [g, negative]));
        named.extend(self.stated_forms.iter().flat_map(|(form, value)| form.options.iter().flatten().chain([value])));
        named.extend(traces.iter().flatten().flatten().flat_map(|rewrite| [rewrite.option, rewrite.witness]));
        let searches = self.searches.all();
        let of_sums = self.sums.iter().flat_map(|&((g, h), sum)| [g, h, sum]);
        let of_positions = searches.iter().flat_map(|search| search.values());
        let rows = self.write_values(writer, named.into_iter().chain(of_sums).chain(of_positions))?;

        for &(g, negative) in self.negatives.iter() {
            writer.write(&short::Negative { of: rows.of(g), value: rows.of(negative) })?;
        }
        write_lines(writer, self.sums.count(), &|writer, numbers| {
            for &((g, h), sum) in numbers.map(|number| self.sums.entry(number as u32)) {
                writer.write(&short::Sum { of: [rows.of(g), rows.of(h)], value: rows.of(sum) })?;
            }
            Ok(())
        })?;
        for ((form, value), trace) in self.stated_forms.iter().zip(traces) {
            let ([left, right], value) =
                (form.options.each_ref().map(|side| rows.of_all(side.iter().copied())), rows.of(*value));
            match trace {
                None => writer.write(&short::Form { left, right, value })?,
                Some(trace) => {
                    let trace = trace.iter().map(|rewrite| record(rewrite, &rows)).collect();
                    writer.write(&short::Reduction { left, right, trace, value })?;
                }
            }
        }
        for search in searches {
            search.write(writer, &|value| rows.of(value))?;
        }
        Ok(rows)
    }

    /// Writes `roots` and their subpositions, in the order of their nodes.
    fn write_values(&self, writer: &mut Writer, roots: impl Iterator<Item = Node>) -> Result<Rows> {
        let places = self.arena.end() / NODE_WORDS + 1;
        self.budget.room_for::<ValueRow>(places)?;
        // Until a place gets its row, it holds the node that lies there.
        let mut rows = Rows(vec![UNLISTED; places]);
        roots.for_each(|node| rows.0[node.0 as usize / NODE_WORDS] = node.0);
        for place in (0..places).rev() {
            if rows.0[place] != UNLISTED {
                let node = Node(rows.0[place]);
                let options = Side::BOTH.into_iter().flat_map(|side| self.stored_options(node, side));
                options.for_each(|option| rows.0[option.0 as usize / NODE_WORDS] = option.0);
            }
        }
        let listed = rows.0.iter_mut().filter(|place| **place != UNLISTED);
        let nodes: Vec<Node> = listed.zip(0..).map(|(place, row)| Node(std::mem::replace(place, row))).collect();
        write_lines(writer, nodes.len(), &|writer, numbers| {
            let mut game = short::Game { left: Vec::new(), right: Vec::new() };
            for &node in &nodes[numbers] {
                if let Some(atom) = self.as_atom(node) {
                    writer.write(&atom.record())?;
                    continue;
                }
                for (list, side) in [&mut game.left, &mut game.right].into_iter().zip(Side::BOTH) {
                    list.clear();
                    list.extend(self.stored_options(node, side).map(|option| rows.of(option)));
                }
                writer.write(&game)?;
            }
            Ok(())
        })?;
        Ok(rows)
    }
}

fn record(rewrite: &Rewrite, rows: &Rows) -> short::Rewrite {
    (rewrite.side.name().to_string(), rewrite.rule.to_string(), rows.of(rewrite.option), rows.of(rewrite.witness))
}
