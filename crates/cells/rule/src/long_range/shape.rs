//! The neighbourhoods of long-range rules, as they follow the `N` of a rule string.

use lifeleap_errors::{Result, invalid, quoted};

/// A neighbourhood. One whose formula takes in the middle cell has it, which keeps it regular.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum Shape {
    Letter(char),
    /// A weight for each cell, row by row.
    Listed(Vec<i8>),
}

impl Shape {
    /// The shape that a `letter` and any hexadecimal `digits` after it spell, at this range.
    pub fn parse(letter: char, digits: &str, range: u32) -> Result<Self> {
        let (cells, nibbles) = ((2 * range as usize + 1).pow(2), nibbles(digits)?);
        let longest = match letter {
            'L' => 250,
            'G' => 50,
            _ => range,
        };
        match letter {
            _ if range > longest => {
                Err(invalid(format!("N{letter} has a range of at most {longest}")))
            }
            '@' if nibbles.len() == cells / 4 => {
                let bits = nibbles.iter().flat_map(|it| [3, 2, 1, 0].map(|bit| it >> bit & 1));
                let mut weights = Vec::from_iter(bits.map(u8::cast_signed));
                weights.insert(cells / 2, 0);
                Ok(Self::Listed(weights))
            }
            '@' => Err(invalid(format!("at this range, N@ takes {} digits", cells / 4))),
            'W' if nibbles.len() == cells || nibbles.len() == 2 * cells => {
                // The top bit of a weight is its sign.
                let weight = |digits: &[u8]| {
                    let number = digits.iter().fold(0, |number, digit| number << 4 | digit);
                    let sign = 1 << (4 * digits.len() - 1);
                    (number & !sign) as i8 * if number & sign == 0 { 1 } else { -1 }
                };
                Ok(Self::Listed(nibbles.chunks(nibbles.len() / cells).map(weight).collect()))
            }
            'W' => Err(invalid(format!("at this range, NW takes {cells} or {} digits", 2 * cells))),
            _ if "MNC2BD+X*#HA3LG".contains(letter) && digits.is_empty() => {
                Ok(Self::Letter(letter))
            }
            _ => {
                let name = quoted(&format!("N{letter}{digits}"));
                Err(invalid(format!("no neighbourhood is called {name}")))
            }
        }
    }

    /// The weight of the cell `(x, y)` from the middle. Only the triangle, `L`, is wider than its range.
    pub fn weight(&self, range: i64, x: i64, y: i64) -> i64 {
        let (r, across, down) = (range, x.abs(), y.abs());
        let letter = match self {
            Self::Letter('L') if down <= r => 'L',
            _ if across.max(down) > r => return 0,
            Self::Listed(weights) => {
                return weights[((y + r) * (2 * r + 1) + x + r) as usize].into();
            }
            Self::Letter(letter) => *letter,
        };
        i64::from(match letter {
            'N' => across + down <= r,
            'C' => x * x + y * y <= r * r + r,
            '2' => x * x + y * y <= r * r,
            'B' => (x + y) % 2 != 0,
            'D' => (x + y) % 2 == 0,
            '+' => x == 0 || y == 0,
            'X' => across == down,
            '*' => x == 0 || y == 0 || across == down,
            '#' => across == 1 || down == 1,
            'H' => (x - y).abs() <= r,
            'A' => x == 0 || y == 0 || x == y,
            '3' => x.max(y) == 0 || (x == y && x > 0),
            'L' => across + down <= 2 * r + i64::from(y < 0),
            'G' => return (r + 1 - across) * (r + 1 - down),
            _ => true,
        })
    }
}

/// The value of each hexadecimal digit.
pub(super) fn nibbles(digits: &str) -> Result<Vec<u8>> {
    let value = |digit: char| digit.to_digit(16).map(|value| value as u8);
    let mistake = |digit| invalid(format!("{digit:?} is not a hexadecimal digit"));
    digits.chars().map(|digit| value(digit).ok_or_else(|| mistake(digit))).collect()
}
