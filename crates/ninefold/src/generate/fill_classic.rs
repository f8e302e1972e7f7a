//! The plan of [`fill`](super::fill) for a 9×9 grid, where each colouring has a short cut.

use crate::grid::Cells;
use crate::random::Random;

/// For each column, its three digits in one band, counted from 0.
type Band = [[u8; 3]; 9];

/// Each way to pick one digit from each column of a box.
const CHOICES: [usize; 27] = table!(27, |n| n % 3 + n / 3 % 3 * 4 + n / 9 * 16);

pub fn full_grid(random: &mut Random) -> Cells {
    let mut bands = [[[0; 3]; 9]; 3];
    for stack in [0, 3, 6] {
        let mut digits = [0, 1, 2, 3, 4, 5, 6, 7, 8];
        random.shuffle(&mut digits);
        // Of the 56 ways to go on, two move each column's digits aside together. In the others, one
        // digit of each column goes the other way.
        let way = random.below(56);
        for (place, digit) in digits.into_iter().enumerate() {
            let (col, slot) = (place / 3, place % 3);
            let shift = 1 + (way & 1 ^ usize::from(way >= 2 && slot == 0));
            for (band, shift) in [0, shift, 3 - shift].into_iter().enumerate() {
                bands[band][stack + (col + shift) % 3][slot] = digit;
            }
        }
    }
    // Bands and stacks are made differently, so half the grids are transposed.
    let (down, across) = [(9, 1), (1, 9)][random.below(2)];
    let mut cells = [0; 81];
    for (number, band) in bands.iter().enumerate() {
        for (row, digits) in rows(band, random).into_iter().enumerate() {
            for (col, digit) in digits.into_iter().enumerate() {
                cells[(3 * number + row) * down + col * across] = digit + 1;
            }
        }
    }
    cells
}

/// A digit from each column, all different. It draws those of the first six columns until they
/// differ and leave one for each of the last three, which takes some eighteen tries.
///
/// A try is one addition. Each digit has a code with a 1 in two counters: its own, and that of the
/// last-stack column that holds it. So a sum of six codes counts both at once. Say that the last three
/// columns hold 0 1 2, then 3 4 5, then 6 7 8:
///
/// ```text
/// drawn          count of each digit    taken from each column
///                0 1 2 3 4 5 6 7 8
/// 0 4 8  0 3 7   2 0 0 1 1 0 0 1 1      2 2 2     0 is there twice
/// 0 4 8  1 2 7   1 1 1 0 1 0 0 1 1      3 1 2     a column has nothing left
/// 0 4 8  1 3 7   1 1 0 1 1 0 0 1 1      2 2 2     good: the row ends 2 5 6
/// ```
fn first_row(band: &Band, random: &mut Random) -> [u8; 9] {
    // A sum of codes counts each digit in two bits, and those in each of the last columns in three.
    let mut codes = [0_u32; 16];
    for (col, digits) in band[6..].iter().enumerate() {
        for &digit in digits {
            codes[usize::from(digit % 16)] = 1 << (2 * digit) | 1 << (18 + 3 * col);
        }
    }
    let code = |col: usize, slot: usize| codes[usize::from(band[col][slot] % 16)];
    // For each of two stacks, the sum of each choice. A choice is three slots of two bits each.
    let mut sums = [[0; 64]; 2];
    for (first, sums) in [0, 3].into_iter().zip(&mut sums) {
        for choice in CHOICES {
            sums[choice] = (0..3).map(|col| code(first + col, choice >> (2 * col) & 3)).sum();
        }
    }
    let (choices, taken) = loop {
        let choices = random.two_below(27).map(|number| CHOICES[number]);
        let sum = sums[0][choices[0] % 64] + sums[1][choices[1] % 64];
        // With the low bit of each digit's count masked off, only a 2 for each column may remain.
        if sum & !0x15555 == 0o222 << 18 {
            break (choices, sum);
        }
    };
    let left = |digit: u8| digit * u8::from(taken >> (2 * digit) & 1 == 0);
    std::array::from_fn(|col| match band[col] {
        digits if col < 6 => digits[choices[col / 3] >> (col % 3 * 2) & 3],
        [a, b, c] => left(a) + left(b) + left(c),
    })
}

/// After the first row each column has two digits left, and each digit two columns. Those form
/// cycles, and each cycle can fill the other two rows one way round or the other.
fn rows(band: &Band, random: &mut Random) -> [[u8; 9]; 3] {
    let mut rows = [first_row(band, random), [0; 9], [0; 9]];
    // The exclusive or of two things gives either one from the other.
    let (mut pairs, mut cols_of) = ([[0; 2]; 9], [0; 16]);
    for (col, (&[a, b, c], &first)) in band.iter().zip(&rows[0]).enumerate() {
        pairs[col] = [if a == first { c } else { a }, if b == first { c } else { b }];
        pairs[col].iter().for_each(|&digit| cols_of[usize::from(digit % 16)] ^= col);
    }
    let (ways, mut unfilled, mut col, mut digit) = (random.below(512), 0x1ff_u32, 9, 0);
    while unfilled != 0 {
        let start = unfilled.trailing_zeros() as usize;
        if unfilled >> col & 1 == 0 {
            (col, digit) = (start, pairs[start][ways >> start & 1]);
        }
        let other = pairs[col][0] ^ pairs[col][1] ^ digit;
        (rows[1][col], rows[2][col]) = (digit, other);
        unfilled ^= 1 << col;
        (col, digit) = (cols_of[usize::from(other % 16)] ^ col, other);
    }
    rows
}
