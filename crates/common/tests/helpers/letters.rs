use common::{Grid, Point, letters};
use itertools::Itertools;

/// `Y` is a column wider than the rest, and touches the next letter.
const YES: &str = "\
#...#####..###
#...##....#...
.#.#.###..#...
..#..#.....##.
..#..#.......#
..#..####.###.";

const LEX: &str = "\
#.......######..#....#
#.......#.......#....#
#.......#........#..#.
#.......#........#..#.
#.......#####.....##..
#.......#.........##..
#.......#........#..#.
#.......#........#..#.
#.......#.......#....#
######..######..#....#";

#[test]
fn both_fonts_are_read_with_any_character_and_margins() {
    for (picture, word) in [(YES, "YES"), (LEX, "LEX")] {
        let inks = [
            ("#", "."),
            ("#", " "),
            ("█", " "),
            ("██", "  "),
            ("##", ".."),
            ("[]", "  "),
            ("# ", ". "),
            ("1", "0"),
            ("▓", "░"),
            ("⬜", "⬛"),
        ];
        for (ink, ground) in inks {
            let pixel = |c| if c == '#' { ink } else { ground };
            let rows = picture.lines().map(|row| row.chars().map(pixel).collect::<String>());
            let framed = rows.clone().map(|row| format!("   {ground}{row}{ground}")).join("\r\n");
            let stripped = rows.map(|row| row.trim_end().to_owned()).join("\n");
            for text in [format!("\n\n{framed}\n \n"), stripped] {
                assert_eq!(letters::read(&text).unwrap(), word, "\n{text}");
            }
        }
    }
}

#[test]
fn a_grid_a_set_of_points_and_a_single_letter_are_read() {
    let grid = Grid::parse(LEX).unwrap();
    assert_eq!(letters::read_grid(&grid, |&c| c == '#').unwrap(), "LEX");
    let far =
        grid.find_all(&'#').filter(|at| at.x < 6).map(|at| at + Point::new(i64::MIN, 1 << 60));
    assert_eq!(letters::read_points(far).unwrap(), "L");
}

#[test]
fn no_picture_with_a_pixel_changed_is_read() {
    for picture in [YES, LEX] {
        // With room for a stray pixel on every side.
        let grid = Grid::parse(picture).unwrap();
        let ink = |at| grid.get(at - Point::new(2, 1)) == Some(&'#');
        let framed = Grid::from_fn(grid.width() + 4, grid.height() + 2, ink);
        for point in framed.points() {
            let mut changed = framed.clone();
            changed[point] ^= true;
            assert!(letters::read_grid(&changed, |&ink| ink).is_err(), "{point}");
        }
    }
}

#[test]
fn an_unreadable_picture_is_an_error_that_says_why() {
    let error = |text: &str| letters::read(text).unwrap_err().to_string();
    assert!(error(" .\n").contains("blank") && error("42").contains("1 high"));
    assert!(error(&"#\n".repeat(6)).contains("not a known letter"));
    assert!(letters::read_points([Point::new(i64::MIN, 0), Point::new(i64::MAX, 5)]).is_err());
}
