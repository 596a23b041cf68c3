/// Red, green and blue. The named hues are from Okabe and Ito's palette, which colour-blind
/// readers can tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub u8, pub u8, pub u8);

impl Colour {
    /// Nearly black.
    pub const DARK: Self = Self(38, 38, 38);
    /// Nearly white.
    pub const LIGHT: Self = Self(228, 228, 228);
    /// Orange.
    pub const ORANGE: Self = Self(230, 159, 0);
    /// Deep blue.
    pub const BLUE: Self = Self(0, 114, 178);
    /// Sky blue.
    pub const SKY: Self = Self(86, 180, 233);
    /// Bluish green.
    pub const GREEN: Self = Self(0, 158, 115);
    /// Yellow.
    pub const YELLOW: Self = Self(240, 228, 66);
    /// Vermilion.
    pub const RED: Self = Self(213, 94, 0);

    /// Interpolates from this colour to `other`. `share` goes from 0 to 1.
    // Days call this for every cell. Inlined, it is optimised with the day.
    #[inline]
    #[must_use]
    pub fn mix(self, other: Self, share: f32) -> Self {
        let mix =
            |from, to| (f32::from(from) * (1.0 - share) + f32::from(to) * share).round() as u8;
        Self(mix(self.0, other.0), mix(self.1, other.1), mix(self.2, other.2))
    }

    /// Whether black text reads better on it than white.
    pub(super) fn is_light(self) -> bool {
        3 * u32::from(self.0) + 6 * u32::from(self.1) + u32::from(self.2) > 1200
    }

    /// The nearest of the 256 colours that nearly every terminal has.
    pub(super) fn ansi(self) -> u8 {
        // The palette is a 6×6×6 colour cube, and 24 greys from 8 in steps of 10.
        const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];

        let hues = [self.0, self.1, self.2];
        let in_cube = hues.map(|hue| if hue < 48 { 0 } else { ((hue - 35) / 40).max(1) });
        let mean = hues.into_iter().map(u16::from).sum::<u16>() / 3;
        let in_ramp = (mean.saturating_sub(3) / 10).min(23) as u8;
        let [red, green, blue] = in_cube;
        let to_cube = self.distance(in_cube.map(|level| LEVELS[usize::from(level)]));
        if self.distance([8 + 10 * in_ramp; 3]) <= to_cube {
            232 + in_ramp
        } else {
            16 + 36 * red + 6 * green + blue
        }
    }

    fn distance(self, [red, green, blue]: [u8; 3]) -> u32 {
        let gaps = [self.0.abs_diff(red), self.1.abs_diff(green), self.2.abs_diff(blue)];
        gaps.into_iter().map(|gap| u32::from(gap).pow(2)).sum()
    }
}

#[cfg(test)]
mod tests {
    use itertools::iproduct;

    use super::*;

    #[test]
    fn terminal_colours_are_the_nearest() {
        let levels = [0, 95, 135, 175, 215, 255];
        let cube = iproduct!(levels, levels, levels).map(<[u8; 3]>::from);
        let palette: Vec<_> = cube.chain((8..=238).step_by(10).map(|grey| [grey; 3])).collect();

        let mut rng = fastrand::Rng::with_seed(256);
        let random = (0..3000).map(|_| Colour(rng.u8(..), rng.u8(..), rng.u8(..)));
        let greyish = iproduct!(0..=255, 0..4)
            .map(|(grey, tint)| Colour(grey, grey, grey.saturating_add(tint)));
        for colour in random.chain(greyish) {
            let nearest = palette.iter().map(|&other| colour.distance(other)).min();
            let chosen = palette[usize::from(colour.ansi() - 16)];
            assert_eq!(Some(colour.distance(chosen)), nearest, "{colour:?}");
        }
    }
}
