//! Nodes as strings of bits, one for each candidate. Transposed, those are the kernel's planes.

use super::super::Marks;

/// The bytes that are transposed at a time.
pub(super) type Chunk = [u8; 32];

/// Where a node keeps each cell's marks.
#[derive(Clone, Copy)]
pub(super) struct Packing {
    pub cells: usize,
    /// The bits for each cell: 9 up to 9×9, and 16 above. Either way, two bytes hold them.
    pub stride: usize,
    pub chunks: usize,
}

impl Packing {
    pub fn new(size: usize) -> Packing {
        let (cells, stride) = (size * size, if size <= 9 { 9 } else { 16 });
        Packing { cells, stride, chunks: (cells * stride).div_ceil(256) }
    }

    #[inline]
    fn word(self, node: &[Chunk], cell: usize) -> Marks {
        let bytes = &node.as_flattened()[cell * self.stride / 8..][..2];
        Marks::from_le_bytes([bytes[0], bytes[1]])
    }

    #[inline]
    fn all(self) -> Marks {
        Marks::MAX >> (16 - self.stride)
    }

    #[inline]
    pub fn get(self, node: &[Chunk], cell: usize) -> Marks {
        self.word(node, cell) >> (cell * self.stride % 8) & self.all()
    }

    #[inline]
    pub fn set(self, node: &mut [Chunk], cell: usize, marks: Marks) {
        let shift = cell * self.stride % 8;
        let word = self.word(node, cell) & !(self.all() << shift) | marks << shift;
        node.as_flattened_mut()[cell * self.stride / 8..][..2].copy_from_slice(&word.to_le_bytes());
    }

    /// Whether a node has a candidate, which is `stride` times its cell plus its digit.
    #[inline]
    pub fn has(node: &[Chunk], candidate: usize) -> bool {
        node.as_flattened()[candidate / 8] >> (candidate % 8) & 1 != 0
    }

    /// Makes a candidate the only one of its cell.
    #[inline]
    pub fn place(self, node: &mut [Chunk], candidate: usize) {
        let cell = if self.stride == 9 { candidate / 9 } else { candidate / 16 };
        self.set(node, cell, 1 << (candidate - cell * self.stride));
    }

    pub fn marks(self, node: &[Chunk]) -> impl Iterator<Item = Marks> {
        (0..self.cells).map(move |cell| self.get(node, cell))
    }

    pub fn pack(self, marks: &[Marks]) -> Vec<Chunk> {
        let mut node = vec![[0; 32]; self.chunks];
        marks.iter().enumerate().for_each(|(cell, &marks)| self.set(&mut node, cell, marks));
        node
    }
}
