//! The other solvers.

use std::ffi::c_char;
use std::path::Path;

use anyhow::{Context, Result};
use libloading::Library;
use ninefold::{AsPuzzle, Grid, Shape};
use sudoku::Sudoku;

/// A 9×9 grid as the `sudoku` crate holds it.
pub fn for_crate(grid: &Grid) -> Sudoku {
    Sudoku::from_bytes_slice(grid.values()).expect("the sets hold 9×9 grids")
}

type TdokuSolve = unsafe extern "C" fn(*const c_char, usize, u32, *mut c_char, *mut usize) -> usize;

/// tdoku, loaded from a shared library.
pub struct Tdoku {
    solve: TdokuSolve,
    _library: Library,
}

/// The line format, closed by a zero: tdoku tells clues from pencil marks by the 82nd byte.
pub struct TdokuPuzzle(Vec<u8>);

impl TdokuPuzzle {
    pub fn new(puzzle: &impl AsPuzzle) -> TdokuPuzzle {
        assert_eq!(puzzle.as_puzzle().shape(), Shape::CLASSIC, "tdoku solves only 9×9");
        TdokuPuzzle(format!("{}\0", puzzle.as_puzzle()).into_bytes())
    }
}

#[expect(unsafe_code, reason = "calls a C function")]
impl Tdoku {
    pub fn load(path: &Path) -> Result<Tdoku> {
        // SAFETY: the user vouches that this is tdoku, whose header declares this signature.
        let (solve, library) = unsafe {
            let library = Library::new(path).context("cannot load tdoku")?;
            (*library.get(b"TdokuSolverDpllTriadSimd")?, library)
        };
        Ok(Tdoku { solve, _library: library })
    }

    /// The number of solutions, up to `limit`.
    pub fn count(&self, puzzle: &TdokuPuzzle, limit: usize) -> usize {
        let (mut solution, mut guesses) = ([0; 82], 0);
        // SAFETY: the library is still loaded, and it reads only the 9×9 line and writes at most 81.
        unsafe {
            (self.solve)(puzzle.0.as_ptr().cast(), limit, 0, solution.as_mut_ptr(), &mut guesses)
        }
    }
}
