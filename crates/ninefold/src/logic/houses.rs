//! The geometry of the 9×9 grid, in the orders in which the scale scans it.

use std::fmt;

use super::lanes::Lanes;
use super::sets::{CellSet, Nine};
use crate::grid::House;

/// One of the 27 houses. They are numbered as the scale scans them: boxes, columns, then rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HouseId(u8);

/// The number of the first house of each kind.
pub const BOXES: usize = 0;
pub const COLUMNS: usize = 9;
pub const ROWS: usize = 18;

const fn cell_in(house: usize, place: usize) -> usize {
    match house {
        ..COLUMNS => (house / 3 * 3 + place / 3) * 9 + house % 3 * 3 + place % 3,
        COLUMNS..ROWS => place * 9 + house - COLUMNS,
        _ => (house - ROWS) * 9 + place,
    }
}

const fn cells_in(house: usize) -> u128 {
    let (mut cells, mut place) = (0, 0);
    while place < 9 {
        cells |= 1 << cell_in(house, place);
        place += 1;
    }
    cells
}

const fn houses_at(cell: usize) -> [usize; 3] {
    [BOXES + cell / 27 * 3 + cell % 9 / 3, ROWS + cell / 9, COLUMNS + cell % 9]
}

impl HouseId {
    pub const fn new(number: usize) -> HouseId {
        HouseId(number as u8)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub fn all() -> impl Iterator<Item = HouseId> {
        (0..27).map(HouseId)
    }

    pub const fn is_box(self) -> bool {
        self.index() < COLUMNS
    }

    /// The box, row and column of `cell`.
    pub const fn around(cell: usize) -> [HouseId; 3] {
        static HOUSES: [[HouseId; 3]; 81] =
            table!(81, |cell| table!(3, |kind| HouseId::new(houses_at(cell)[kind])));
        HOUSES[cell]
    }

    /// The same as bits.
    pub fn bits_around(cell: usize) -> u32 {
        static BITS: [u32; 81] = table!(81, |cell| {
            let [block, row, column] = houses_at(cell);
            1 << block | 1 << row | 1 << column
        });
        BITS[cell]
    }

    /// The houses that hold all of `cells`, of which there must be one: box, row, then column.
    pub fn holding(cells: CellSet) -> impl Iterator<Item = HouseId> + Clone {
        HouseId::around(cells.first()).into_iter().filter(move |house| cells.within(house.set()))
    }

    /// The houses whose bits are set.
    pub fn each(bits: u32) -> impl Iterator<Item = HouseId> {
        CellSet(bits.into()).iter().map(HouseId::new)
    }

    /// Its cell at a place. The places are in reading order.
    pub fn cell(self, place: usize) -> usize {
        static CELLS: [[u8; 9]; 27] =
            table!(27, |house| table!(9, |place| cell_in(house, place) as u8));
        CELLS[self.index()][place].into()
    }

    pub const fn set(self) -> CellSet {
        static SETS: [CellSet; 27] = table!(27, |house| CellSet(cells_in(house)));
        SETS[self.index()]
    }

    /// The cells at these places.
    pub fn at(self, places: Nine) -> CellSet {
        places.iter().map(|place| self.cell(place)).collect()
    }

    /// The places of those of `cells` that lie in it.
    pub fn places(self, cells: CellSet) -> Nine {
        (0..9).filter(|&place| cells.has(self.cell(place))).collect()
    }
}

impl From<HouseId> for House {
    fn from(house: HouseId) -> House {
        match house.index() {
            number @ ..COLUMNS => House::Box(number),
            number @ COLUMNS..ROWS => House::Column(number - COLUMNS),
            number => House::Row(number - ROWS),
        }
    }
}

impl fmt::Display for HouseId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        House::from(*self).fmt(f)
    }
}

/// The places that some cells have in each house.
const fn spread(cells: CellSet) -> Lanes {
    let (mut lanes, mut spot) = ([0; 32], 0);
    while spot < 27 * 9 {
        lanes[spot / 9] |= (cells.has(cell_in(spot / 9, spot % 9)) as u16) << (spot % 9);
        spot += 1;
    }
    lanes
}

/// The place of `cell` in each house, if it has one.
pub fn places_of(cell: usize) -> &'static Lanes {
    static PLACES: [Lanes; 81] = table!(81, |cell| spread(CellSet::of(cell)));
    &PLACES[cell]
}

/// The places of its peers.
pub fn seen_places(cell: usize) -> &'static Lanes {
    static PLACES: [Lanes; 81] = table!(81, |cell| spread(peers(cell)));
    &PLACES[cell]
}

/// The other cells that share a house with `cell`.
pub const fn peers(cell: usize) -> CellSet {
    static PEERS: [CellSet; 81] = table!(81, |cell| {
        let [block, row, column] = houses_at(cell);
        CellSet((cells_in(block) | cells_in(row) | cells_in(column)) & !(1 << cell))
    });
    PEERS[cell]
}

/// The cells that see every one of `cells`.
pub fn common_peers(cells: CellSet) -> CellSet {
    cells.iter().fold(CellSet::ALL, |common, cell| common & peers(cell))
}

/// The peers of `cell` that are `among` these: its box's first, then its row's, then its column's.
pub fn peers_in_order(cell: usize, among: CellSet) -> impl Iterator<Item = usize> + Clone {
    let [block, row, column] = HouseId::around(cell).map(|house| house.set() & among & peers(cell));
    block.iter().chain((row - block).iter()).chain((column - block).iter())
}
