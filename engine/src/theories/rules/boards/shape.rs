//! A board without its letters: the cells, and which are neighbours.

use crate::theories::rulesets::{TintedGraph, board_size};

pub(crate) const MOST_CELLS: u64 = 1024;

pub(super) type Cell = u16;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Shape {
    pub(super) cells: usize,
    /// The length of a row. A graph has one row, unless it is a grid that is numbered row by row.
    pub columns: usize,
    /// For a graph, the text of its edges.
    edges: Option<String>,
}

impl Shape {
    /// The shape and the letters of a position in its one spelling.
    pub fn of(cells: &str) -> (Shape, Vec<u8>) {
        let Some((letters, edges)) = cells.split_once(';') else {
            let (rows, columns) = board_size(cells);
            let shape = Shape { cells: rows * columns, columns: columns.max(1), edges: None };
            return (shape, cells.bytes().filter(|&letter| letter != b'|').collect());
        };
        let columns = TintedGraph::of(cells).grid_columns().unwrap_or(letters.len()).max(1);
        (Shape { cells: letters.len(), columns, edges: Some(edges.to_string()) }, letters.into())
    }

    pub(super) fn text(&self, letters: &[u8]) -> String {
        match &self.edges {
            Some(edges) => format!("{};{edges}", String::from_utf8_lossy(letters)),
            None => Vec::from_iter(letters.chunks(self.columns).map(String::from_utf8_lossy)).join("|"),
        }
    }

    /// The text of the board with `.` in every cell.
    fn blank(&self) -> String {
        self.text(&vec![b'.'; self.cells])
    }

    pub fn len(&self) -> usize {
        self.cells
    }

    pub fn rows(&self) -> usize {
        self.cells / self.columns
    }

    pub(super) fn is_graph(&self) -> bool {
        self.edges.is_some()
    }

    /// Whether it is a grid, or the graph of one.
    pub fn is_rectangle(&self) -> bool {
        !self.is_graph() || TintedGraph::of(&self.blank()).grid_columns().is_some()
    }

    /// The cell so many rows down and columns to the right, if it is on the board.
    pub(super) fn ahead(&self, cell: Cell, (down, right): (isize, isize)) -> Option<Cell> {
        let row = (cell as usize / self.columns).checked_add_signed(down).filter(|&row| row < self.rows())?;
        let column =
            (cell as usize % self.columns).checked_add_signed(right).filter(|&column| column < self.columns)?;
        Some((row * self.columns + column) as Cell)
    }

    /// Those of each cell, in increasing order.
    pub(super) fn neighbours(&self) -> Vec<Vec<Cell>> {
        if !self.is_graph() {
            let around =
                |cell| [(-1, 0), (0, -1), (0, 1), (1, 0)].into_iter().filter_map(move |to| self.ahead(cell, to));
            return (0..self.cells as Cell).map(|cell| around(cell).collect()).collect();
        }
        let mut neighbours = vec![Vec::new(); self.cells];
        for (a, b) in TintedGraph::of(&self.blank()).edges {
            neighbours[a].push(b as Cell);
            neighbours[b].push(a as Cell);
        }
        neighbours
    }
}
