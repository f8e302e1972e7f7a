//! The houses of a puzzle, as data.
//!
//! A plain grid has its rows, columns and boxes, so each cell lies in three houses. A variant may
//! have regions for boxes, or neither. Code that asks a [`Layout`], and not a [`Shape`], serves them all.

use std::sync::OnceLock;

use super::{House, Shape};

/// Which cells make up each house. Cells are numbered in reading order, and houses as they were
/// listed: in a plain layout, rows, then columns, then boxes.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct Layout {
    shape: Shape,
    names: Vec<House>,
    /// The cells of each house, one house after another.
    cells: Vec<u16>,
    /// The houses of each cell, as a list and as a mask.
    houses: Vec<Vec<u8>>,
    masks: Vec<u128>,
    peers: Vec<Vec<u16>>,
}

impl Layout {
    /// The rows, columns and boxes of a shape.
    pub fn plain(shape: Shape) -> &'static Layout {
        // The longest side of a box is that of 13×13, which has its rows for boxes.
        const SIDES: usize = 14;
        static ALL: [[OnceLock<Box<Layout>>; SIDES]; SIDES] =
            [const { [const { OnceLock::new() }; SIDES] }; SIDES];
        ALL[shape.box_rows()][shape.box_cols()]
            .get_or_init(|| Box::new(Layout::new(shape, Layout::plain_houses(shape))))
    }

    /// Those houses as [`Layout::new`] takes them.
    pub fn plain_houses(shape: Shape) -> Vec<(House, Vec<u16>)> {
        let kinds = [House::Row, House::Column, House::Box];
        let names = kinds.into_iter().flat_map(|kind| (0..shape.size()).map(kind));
        let mut houses = Vec::from_iter(names.map(|name| (name, Vec::new())));
        for (index, cell) in (0..).zip(shape.cells()) {
            for house in shape.house_numbers(cell) {
                houses[house].1.push(index);
            }
        }
        houses
    }

    /// The layout with up to 128 houses, each of which lists a cell for every digit, in rising order.
    pub fn new(shape: Shape, list: Vec<(House, Vec<u16>)>) -> Layout {
        assert!(list.len() <= 128 && list.iter().all(|(_, cells)| cells.len() == shape.size()));
        let (names, members): (Vec<_>, Vec<_>) = list.into_iter().unzip();
        let mut houses = vec![Vec::new(); shape.cell_count()];
        let mut masks = vec![0_u128; shape.cell_count()];
        for (house, cells) in (0..).zip(&members) {
            for &cell in cells {
                houses[usize::from(cell)].push(house);
                masks[usize::from(cell)] |= 1 << house;
            }
        }
        let peers_of = |cell: usize| {
            let others = (0..masks.len()).filter(|&other| other != cell);
            others.filter(|&other| masks[other] & masks[cell] != 0).map(|it| it as u16).collect()
        };
        let peers = (0..masks.len()).map(peers_of).collect();
        Layout { shape, names, cells: members.concat(), houses, masks, peers }
    }

    #[inline]
    pub fn shape(&self) -> Shape {
        self.shape
    }

    #[inline]
    pub fn house_count(&self) -> usize {
        self.names.len()
    }

    pub fn name(&self, house: usize) -> House {
        self.names[house]
    }

    #[inline]
    pub fn cells(&self, house: usize) -> &[u16] {
        &self.cells[house * self.shape.size()..][..self.shape.size()]
    }

    /// The houses that hold a cell, in rising order.
    #[inline]
    pub fn houses_of(&self, cell: usize) -> impl Iterator<Item = usize> + Clone {
        self.houses[cell].iter().map(|&house| usize::from(house))
    }

    /// The same with a bit for each house.
    #[inline]
    pub fn house_mask(&self, cell: usize) -> u128 {
        self.masks[cell]
    }

    /// The other cells that share a house with a cell, in reading order.
    pub fn peers(&self, cell: usize) -> impl Iterator<Item = usize> {
        self.peers[cell].iter().map(|&peer| usize::from(peer))
    }
}
