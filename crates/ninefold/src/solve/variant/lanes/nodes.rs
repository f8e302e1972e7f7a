//! Nodes as strings of bits, one for each candidate. Transposed, those are the kernel's planes.

use super::super::{Marks, all_marks, digits};

/// The bytes that are transposed at a time.
pub(super) type Chunk = [u8; 32];

/// Where a node keeps each cell's marks. Its last two bytes are a *tag*, which its children inherit.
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
        Packing { cells, stride, chunks: (cells * stride + 16).div_ceil(256) }
    }

    #[inline]
    fn word(self, node: &[Chunk], cell: usize) -> Marks {
        let bytes = &node.as_flattened()[cell * self.stride / 8..][..2];
        Marks::from_le_bytes([bytes[0], bytes[1]])
    }

    #[inline]
    fn all(self) -> Marks {
        all_marks(self.stride)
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
    fn place(self, node: &mut [Chunk], candidate: usize) {
        let cell = if self.stride == 9 { candidate / 9 } else { candidate / 16 };
        self.set(node, cell, 1 << (candidate - cell * self.stride));
    }

    pub fn remove(node: &mut [Chunk], candidate: usize) {
        node.as_flattened_mut()[candidate / 8] &= !(1 << (candidate % 8));
    }

    pub fn candidates(self, cell: usize, marks: Marks) -> impl Iterator<Item = usize> {
        digits(marks).map(move |digit| cell * self.stride + digit)
    }

    pub fn tag(node: &[Chunk]) -> usize {
        node.as_flattened().last_chunk().map_or(0, |&bytes| u16::from_le_bytes(bytes).into())
    }

    pub fn set_tag(node: &mut [Chunk], tag: usize) {
        if let Some(bytes) = node.as_flattened_mut().last_chunk_mut() {
            *bytes = (tag as u16).to_le_bytes();
        }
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

/// Nodes, end to end.
pub(super) struct Nodes {
    packing: Packing,
    /// There may be room beyond the last node.
    chunks: Vec<Chunk>,
    len: usize,
}

impl Nodes {
    pub fn new(packing: Packing, len: usize) -> Nodes {
        Nodes { packing, chunks: vec![[0; 32]; len * packing.chunks], len }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn bytes(&self) -> usize {
        self.len * self.packing.chunks * size_of::<Chunk>()
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }

    #[inline]
    pub fn get(&self, place: usize) -> &[Chunk] {
        &self.chunks[place * self.packing.chunks..][..self.packing.chunks]
    }

    pub fn last(&self) -> Option<&[Chunk]> {
        Some(self.get(self.len.checked_sub(1)?))
    }

    pub fn chunks_mut(&mut self) -> &mut [Chunk] {
        &mut self.chunks
    }

    /// Room for so many nodes, from `place` on.
    #[inline]
    fn room(&mut self, place: usize, count: usize) -> &mut [Chunk] {
        let span = place * self.packing.chunks..(place + count) * self.packing.chunks;
        if self.chunks.len() < span.end {
            self.chunks.resize(span.end + 1024, [0; 32]);
        }
        &mut self.chunks[span]
    }

    #[inline]
    fn pushed(&mut self, node: &[Chunk]) -> &mut [Chunk] {
        self.len += 1;
        let copy = self.room(self.len - 1, 1);
        // A known length saves a call, at the size that most grids have.
        match (&mut *copy, node) {
            ([a, b, c], &[x, y, z]) => (*a, *b, *c) = (x, y, z),
            _ => copy.copy_from_slice(node),
        }
        copy
    }

    pub fn push(&mut self, node: &[Chunk]) {
        self.pushed(node);
    }

    /// Adds the child of a node in which a candidate holds.
    #[inline]
    pub fn push_guess(&mut self, node: &[Chunk], candidate: usize) {
        self.packing.place(self.pushed(node), candidate);
    }

    /// Takes the top `count` nodes. `load` sees `width` in all, of which the others mean nothing.
    pub fn pop_into(&mut self, count: usize, width: usize, load: impl FnOnce(&[Chunk])) {
        self.len -= count;
        load(self.room(self.len, width));
    }

    /// Keeps `count` nodes. Each takes the one at the place that `source` gives, which is no lower.
    pub fn thin(&mut self, count: usize, mut source: impl FnMut(usize) -> usize) {
        (0..count).for_each(|place| self.copy(source(place), place));
        self.len = count;
    }

    /// Moves the `count` nodes with the most candidates to the top. The others keep their order.
    pub fn raise_widest(&mut self, count: usize) {
        let bits =
            |node: &[Chunk]| node.as_flattened().iter().map(|it| it.count_ones()).sum::<u32>();
        let mut places = Vec::from_iter(0..self.len);
        places.sort_by_cached_key(|&place| bits(self.get(place)));
        let (others, widest) = places.split_at_mut(self.len.saturating_sub(count));
        let raised = Vec::from_iter(widest.iter().flat_map(|&place| self.get(place)).copied());
        others.sort_unstable();
        self.thin(others.len(), |place| others[place]);
        raised.chunks(self.packing.chunks).for_each(|node| self.push(node));
    }

    pub fn retain(&mut self, mut keeps: impl FnMut(&[Chunk]) -> bool) {
        let count = std::mem::take(&mut self.len);
        for place in 0..count {
            if keeps(self.get(place)) {
                self.copy(place, self.len);
                self.len += 1;
            }
        }
    }

    fn copy(&mut self, from: usize, to: usize) {
        let chunks = self.packing.chunks;
        self.chunks.copy_within(from * chunks..(from + 1) * chunks, to * chunks);
    }

    /// Takes from each of the top `count` nodes whatever `mask` lacks.
    pub fn restrict_top(&mut self, count: usize, mask: &[Chunk]) {
        let count = count.min(self.len);
        for node in self.room(self.len - count, count).chunks_mut(mask.len()) {
            node.as_flattened_mut()
                .iter_mut()
                .zip(mask.as_flattened())
                .for_each(|(byte, kept)| *byte &= kept);
        }
    }
}
