//! Compares each kernel with the reference implementation, on each available instruction set.

use std::borrow::Cow;

use common::{Grid, Point};
use fastrand::Rng;
use fearless_simd::Fallback;
use testing::{for_each_input, instruction_sets, with_random_edits};

use super::*;
use crate::{Terrain, fewest_steps_plainly, generate, generate_narrowing};

/// With each width of window that is no narrower than a vector, since AVX2 stands in for AVX-512.
/// Tiles take over at the first level, and at the first that is a little wide.
#[inline(always)]
fn by_windows<S: Simd>(simd: S, map: &Heightmap) -> Vec<Steps> {
    let mut steps = Vec::new();
    // SSE uses the queue, and takes long to compile. The fallback stands in for NEON's 128 bits.
    if const { cfg!(target_arch = "x86_64") && S::u32s::LEN < 8 } {
        return steps;
    }
    steps.extend(by_windows_of::<S, u32x16<S>, 16>(simd, map));
    if const { S::u32s::LEN <= 8 } {
        steps.extend(by_windows_of::<S, u32x8<S>, 8>(simd, map));
    }
    steps
}

#[inline(always)]
fn by_windows_of<S: Simd, V: Vector<S>, const WINDOW_LANES: usize>(
    simd: S,
    map: &Heightmap,
) -> Vec<Steps> {
    let mut steps = Vec::new();
    if windows::fit(map) {
        steps.push(windows::fewest_steps::<S, V>(simd, map));
    }
    for widest in [0, 5] {
        steps.push(take_turns::<S, V, WINDOW_LANES>(simd, map, widest));
    }
    steps
}

fn check_kernels(text: &str) -> Steps {
    let map = Heightmap::parse_plainly(text).unwrap();
    let expected = fewest_steps_plainly(&map);
    assert_eq!(crate::fewest_steps(text).unwrap(), expected, "\n{text}");
    assert_eq!(queue::fewest_steps(&map), expected, "the queue on\n{text}");
    let steps = by_windows_of::<_, u32x8<_>, 8>(Fallback::new(), &map);
    assert!(steps.iter().all(|&steps| steps == expected), "the fallback: {steps:?} on\n{text}");
    for instruction_set in instruction_sets() {
        let scanned = Heightmap::parse_tidy(instruction_set, text);
        assert_eq!(scanned.as_ref(), Some(&map), "{instruction_set:?}");
        let steps = dispatch!(instruction_set, simd => by_windows(simd, &map));
        assert!(
            steps.iter().all(|&steps| steps == expected),
            "{instruction_set:?}: {steps:?} on\n{text}"
        );
    }
    expected
}

/// Random letters would hardly ever have a route. So this is ground that falls away from the
/// summit, at a pace that suits the way to the start, with random squares strewn over it.
fn rough_map(width: usize, height: usize, seed: u64) -> String {
    let mut rng = Rng::with_seed(seed);
    let mut point = || Point::new(rng.i64(0..width as i64), rng.i64(0..height as i64));
    let pairs = std::iter::repeat_with(|| (point(), point())).filter(|(a, b)| a != b).take(50);
    let (start, summit) = pairs.max_by_key(|(a, b)| a.manhattan(*b).min(30)).unwrap();
    let reach = start.manhattan(summit);
    let foot = rng.u64(25..=reach.max(25));
    let roughness = rng.usize(0..=(width.min(height) - 1).min(25));
    let map = Grid::from_fn(width, height, |at| match at {
        _ if at == start => 'S',
        _ if at == summit => 'E',
        _ if rng.usize(0..100) < roughness => rng.lowercase(),
        _ => char::from(b'z' - (25 * at.manhattan(summit) / foot).min(24) as u8),
    });
    map.to_string()
}

fn check_sizes(sizes: impl Iterator<Item = (usize, usize)>) {
    let routes: Vec<_> = (0..)
        .zip(sizes)
        .map(|(seed, (width, height))| check_kernels(&rough_map(width, height, seed)).from_start)
        .collect();
    let found = routes.iter().flatten().count();
    assert!(4 * found > 3 * routes.len(), "only {found} of {} maps have a route", routes.len());
    assert!(found < routes.len(), "no map lacks a route");
}

#[test]
fn searches_match_the_reference_at_every_width_up_to_260() {
    check_sizes(itertools::iproduct!(1..=260, [1, 2, 9, 41, 64]).filter(|&(w, h)| w * h > 1));
}

#[test]
fn searches_match_the_reference_at_every_height_up_to_67() {
    check_sizes(itertools::iproduct!([1, 2, 31, 63, 64, 65, 128, 255, 256], 2..=67));
}

#[test]
fn searches_match_the_reference_at_heights_near_a_bands_edge() {
    for (width, height) in
        itertools::iproduct!([3, 47, 97], (90..=100).chain(140..=146).chain([400]))
    {
        let text = rough_map(width, height, height as u64);
        assert!(check_kernels(&text).from_start.is_some(), "{width} by {height}");
        // Without `b`, nothing of height `a` has a route, and the search must run dry.
        assert_eq!(check_kernels(&text.replace('b', "c")), Steps::default());
    }
}

#[test]
fn tidy_maps_up_to_the_stated_size_take_the_fast_path() {
    for (width, height, fits) in [(255, 64, true), (256, 64, false), (255, 65, false)] {
        let text = generate(Terrain::Flat, width, height, 0).unwrap() + "\n";
        let map = Heightmap::parse(&text).unwrap();
        assert!(matches!(map.squares, Cow::Borrowed(_)) && tiles::fit(&map));
        assert_eq!(windows::fit(&map), fits);
    }
}

#[test]
fn generated_terrains_have_routes() {
    let terrains = [Terrain::Hill, Terrain::Flat, Terrain::Serpentine];
    for (terrain, width, height) in itertools::iproduct!(terrains, [48, 181, 255, 300], 37..=42) {
        let steps = check_kernels(&generate(terrain, width, height, height as u64).unwrap());
        assert!(steps.from_start.is_some(), "{terrain:?}, {width} by {height}");
    }
}

#[test]
fn searches_match_the_reference_on_maps_that_narrow() {
    for (width, open_rows, period) in
        itertools::iproduct!([28, 101, 260], [3, 40, 41], [47, 62, 999])
    {
        let steps = check_kernels(&generate_narrowing(width, 199, open_rows, period).unwrap());
        assert!(steps.from_start.is_some(), "{width} wide, {open_rows} in {period}");
    }
}

#[test]
fn tiles_hand_back_soon_after_each_open_stretch() {
    let text = generate_narrowing(200, 300, 60, 100).unwrap();
    let map = Heightmap::parse(&text).unwrap();
    let (mut queue, mut tiles) = (Queue::new(&map), Tiles::<8>::new(&map));
    let (mut progress, mut levels_in_tiles) = (Progress::at(map.summit()), Vec::new());
    while let Continue(wide) = queue.search(progress, WIDEST_QUEUE) {
        let level = wide.level;
        let turn = tiles.search::<_, u32x8<_>>(Fallback::new(), wide);
        progress = turn.continue_value().unwrap();
        levels_in_tiles.push(progress.level - level);
    }
    // Crossing a stretch takes 260 levels, and the path after it 4,000.
    assert!(
        levels_in_tiles.len() >= 3 && levels_in_tiles.iter().all(|&levels| levels < 400),
        "{levels_in_tiles:?}"
    );
}

/// In a maze the frontier splits, so windows overlap and race each other to the goals.
#[test]
fn searches_match_the_reference_in_mazes() {
    let mut routes = 0;
    for seed in 0..300 {
        let mut rng = Rng::with_seed(seed);
        let (width, height) =
            (rng.usize(100..256), rng.usize(8..=if seed < 250 { 64 } else { 200 }));
        let mut point = || Point::new(rng.i64(26..width as i64 - 2), rng.i64(2..height as i64));
        let (ramp, exits) = (point(), [point(), point(), point()]);
        let mut map = Grid::from_fn(width, height, |_| if rng.u8(..100) < 28 { 'a' } else { 'c' });
        exits.into_iter().for_each(|exit| map[exit] = 'b');
        for (steps, square) in (0..).zip("cdefghijklmnopqrstuvwxyE".chars()) {
            map[ramp + Point::LEFT * steps] = square;
        }
        let start = exits[0] + Point::UP;
        if map[start] != 'E' {
            map[start] = 'S';
            routes += usize::from(check_kernels(&map.to_string()).from_start.is_some());
        }
    }
    assert!(routes > 200, "only {routes} mazes have a route");
}

#[test]
fn searches_match_the_reference_on_random_maps() {
    let random_map = |rng: &mut Rng| rough_map(rng.usize(2..300), rng.usize(1..70), rng.u64(..));
    for_each_input(256, random_map, |text| _ = check_kernels(text));
}

#[test]
fn the_scan_accepts_only_what_the_plain_parser_does() {
    let random_map = |rng: &mut Rng| {
        let tidy = rough_map(rng.usize(2..70), rng.usize(1..5), rng.u64(..));
        with_random_edits(rng, &tidy, "\n\r SEaz`{é", 1..=2)
    };
    for_each_input(256, random_map, |text| {
        for instruction_set in instruction_sets() {
            if let Some(map) = Heightmap::parse_tidy(instruction_set, text) {
                assert_eq!(map, Heightmap::parse_plainly(text).unwrap());
            }
        }
    });
}
