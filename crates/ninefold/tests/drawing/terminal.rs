//! Variants in box-drawing characters.

use ninefold::scene::Lattice;

use super::{every_kind, rules, seeded};

fn drawn(lattice: &Lattice) -> String {
    let mut out = Vec::new();
    lattice.write(&mut out, &mut |out, _| out.extend(b" . "));
    String::from_utf8(out).unwrap()
}

#[test]
fn cages_are_drawn_and_the_rest_is_listed() {
    let rules =
        rules(4, "killer=7:r1c2-r1c3-r2c2 sum=5:r4c1-r4c2 killer=3:r1c1-r1c2 thermo:r3c3-r3c4");
    let lattice = Lattice::new(&rules);
    let expected = "\
┏━━━┯7━━┳━━━┯━━━┓
┃ . │ . ╏ . │ . ┃
┃   │   ┠───┘   ┃
┃ . │ . ┃ .   . ┃
┣━━━┷━━━╋━━━━━━━┫
┃ .   . ┃ .   . ┃
┠+5─────┨       ┃
┃ .   . ┃ .   . ┃
┗━━━━━━━┻━━━━━━━┛
";
    assert_eq!(drawn(&lattice), expected);
    let listed = |lattice: Lattice| {
        Vec::from_iter(lattice.key(80).into_iter().filter(|it| it.starts_with(' ')))
    };
    assert_eq!(listed(lattice), ["  killer=3:r1c1-r1c2", "  thermo:r3c3-r3c4"]);
    assert!(drawn(&Lattice::compact(&rules)).starts_with("┌──────┬──────┐\n│ .  . │ .  . │\n│"));
    assert_eq!(listed(Lattice::compact(&rules))[1], "  sum=5:r4c1-r4c2");
}

#[test]
fn every_size_makes_a_rectangle() {
    let random = &mut seeded(4);
    for size in 3..=16 {
        let rules = every_kind(size, random);
        for lattice in [Lattice::new(&rules), Lattice::compact(&rules)] {
            let text = drawn(&lattice);
            let widths = Vec::from_iter(text.lines().map(|line| line.chars().count()));
            assert!(widths.iter().all(|&it| it == widths[0]), "{text}");
            assert_eq!(text.matches('.').count(), size * size);
            assert!(lattice.key(60).iter().all(|it| it.len() <= 60 || !it.trim().contains(' ')));
        }
    }
}
