//! Reads a column of numbers as spreadsheets write them: `1,234.50`, `1.234,50 €`, `45%`.

use clap::ValueEnum;
use unicode_normalization::UnicodeNormalization;

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum DecimalMark {
    /// 1,234.5
    Point,
    /// 1.234,5
    Comma,
}

pub(super) const CURRENCIES: [char; 7] = ['$', '€', '£', '¥', '₹', '₺', '₩'];

pub(super) fn is_number(cell: &str) -> bool {
    [DecimalMark::Point, DecimalMark::Comma].into_iter().any(|mark| mark.read(cell).is_some())
}

impl DecimalMark {
    /// The mark of a column, from the first cell that can be read in one way only. Fails with a
    /// cell such as `1,234` or `1.234 €` when none can. Otherwise a point is taken as computers
    /// write it.
    pub(super) fn of<'a>(cells: impl Iterator<Item = &'a str>) -> Result<Self, &'a str> {
        let mut ambiguous = None;
        for cell in cells {
            match (Self::Point.read(cell), Self::Comma.read(cell)) {
                (Some(_), None) => return Ok(Self::Point),
                (None, Some(_)) => return Ok(Self::Comma),
                (Some(one), Some(other)) if one != other && cell.contains([',', '€']) => {
                    ambiguous = ambiguous.or(Some(cell));
                }
                _ => {}
            }
        }
        ambiguous.map_or(Ok(Self::Point), Err)
    }

    /// A finite number, or nothing.
    pub(super) fn read(self, cell: &str) -> Option<f64> {
        let (mark, separator) = if self == Self::Point { ('.', ',') } else { (',', '.') };
        let bare = cell.nfkc().collect::<String>().replace(CURRENCIES, "").replace('−', "-");
        let (bare, divisor) = bare.strip_suffix('%').map_or((&*bare, 1.0), |bare| (bare, 100.0));
        let (whole, fraction) = bare.trim().split_once(mark).unwrap_or((bare.trim(), ""));
        let mut groups = whole.split(|c: char| c == separator || c == '\'' || c.is_whitespace());
        let mut digits = groups.next()?.to_owned();
        let may_be_grouped = digits
            .trim_start_matches(['-', '+'])
            .parse::<u16>()
            .is_ok_and(|first| (1..1000).contains(&first));
        for group in groups {
            if !may_be_grouped || group.len() != 3 {
                return None;
            }
            digits.push_str(group);
        }
        if !fraction.is_empty() {
            digits.extend([".", fraction]);
        }
        digits
            .parse::<f64>()
            .ok()
            .filter(|number| number.is_finite())
            .map(|number| number / divisor)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn read<const N: usize>(cells: [&str; N]) -> Result<[Option<f64>; N], &str> {
        let mark = DecimalMark::of(cells.into_iter())?;
        Ok(cells.map(|cell| mark.read(cell)))
    }

    #[test]
    fn one_clear_cell_settles_the_column() {
        assert_eq!(read(["1,234", "$２.50"]), Ok([Some(1234.0), Some(2.5)]));
        assert_eq!(read(["1,234", "0,125"]), Ok([Some(1.234), Some(0.125)]));
        assert_eq!(read(["1.234", "1 200,50 €"]), Ok([Some(1234.0), Some(1200.5)]));
        assert_eq!(read(["1.234", "45%", "−1e-3"]), Ok([Some(1.234), Some(0.45), Some(-0.001)]));
    }

    #[test]
    fn an_ambiguous_column_and_words_are_not_guessed_at() {
        assert_eq!(read(["7", "1,234"]), Err("1,234"));
        assert_eq!(read(["7 €", "1.200 €"]), Err("1.200 €"));
        assert_eq!(read(["NaN", "inf", "1 2", "free", ""]), Ok([None; 5]));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_written_number_reads_back(number in -1e9..1e9_f64, noise in "\\PC{0,6}") {
            let written = number.to_string();
            prop_assert_eq!(DecimalMark::Point.read(&written), Some(number));
            prop_assert_eq!(DecimalMark::Comma.read(&written.replace('.', ",")), Some(number));
            prop_assert!(DecimalMark::Point.read(&noise).is_none_or(f64::is_finite));
        }
    }
}
