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

    /// The colour that is `share` of the way, from 0 to 1, from this one to `other`.
    #[must_use]
    pub fn mix(self, other: Self, share: f32) -> Self {
        let mix =
            |from, to| (f32::from(from) * (1.0 - share) + f32::from(to) * share).round() as u8;
        Self(mix(self.0, other.0), mix(self.1, other.1), mix(self.2, other.2))
    }

    /// Whether black text reads better on it than white.
    pub(crate) fn is_light(self) -> bool {
        3 * u32::from(self.0) + 6 * u32::from(self.1) + u32::from(self.2) > 1200
    }

    /// The nearest of the 256 colours that nearly every terminal has.
    pub(crate) fn ansi(self) -> u8 {
        let Self(red, green, blue) = self;
        if red == green && green == blue {
            return 232 + (red.saturating_sub(3) / 10).min(23);
        }
        // The levels of the colour cube are 0, 95, 135, 175, 215 and 255.
        let level = |value: u8| if value < 48 { 0 } else { ((value - 35) / 40).max(1) };
        16 + 36 * level(red) + 6 * level(green) + level(blue)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn terminal_colours_are_the_nearest() {
        assert_eq!(Colour(255, 0, 0).ansi(), 196);
        assert_eq!(Colour(95, 135, 175).ansi(), 67);
        assert_eq!(Colour(0, 0, 0).ansi(), 232);
        assert_eq!(Colour(128, 128, 128).ansi(), 244);
        assert_eq!(Colour(255, 255, 255).ansi(), 255);
    }
}
