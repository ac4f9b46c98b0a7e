//! Soups: the same for ever, of the size and population asked for, and unbiased.

use lifeleap_pattern::{ErrorKind, Pattern, Rect, Soup};

fn population(soup: Soup) -> u64 {
    soup.generate().unwrap().population().try_into().unwrap()
}

#[test]
fn a_seed_always_gives_the_same_soup() {
    // At density one half, the cells are the bits of SplitMix64's numbers for the seed.
    let numbers = [0xe220_a839_7b1d_cdaf_u64, 0x6e78_9e6a_a1b9_65f4];
    let row =
        |y: usize| (0..64).filter(move |x| numbers[y] >> x & 1 == 1).map(move |x| (x, y as i64));
    assert_eq!(Soup::new(64, 2).generate(), Ok(Pattern::from_cells(row(0).chain(row(1)))));

    let soup = Soup::new(100, 70).seed(42);
    let digests = [soup.density(0.37), soup.cells(3000), soup.cells(20)]
        .map(|soup| soup.generate().unwrap().digest().to_string());
    assert_eq!(
        digests,
        [
            "c09619b009dba89b814cce85effa2baa",
            "3a78aa47a87a4b1ba82f601cc0d6e41e",
            "befbeec77f6a7287bc61575565fa6596"
        ]
    );
}

#[test]
fn a_density_is_met() {
    for density in [0.0, 0.001, 0.3, 0.5, 0.99, 1.0_f64] {
        let area = 500.0 * 300.0;
        let excess = population(Soup::new(500, 300).density(density)) as f64 - area * density;
        assert!(excess.abs() <= 4.0 * (area * density * (1.0 - density)).sqrt(), "{density}");
    }
}

#[test]
fn a_number_of_cells_is_met_exactly_and_within_the_rectangle() {
    for cells in [0, 1, 30, 31, 32, 1000, 1979, 1980, 1981, 2009, 2010] {
        let soup = Soup::new(67, 30).cells(cells).seed(cells).generate().unwrap();
        assert_eq!(soup.population(), cells.into());
        assert_eq!(soup.crop(&Rect::new(0, 0, 66, 29)), soup);
    }
    assert_eq!(population(Soup::new(u32::MAX, u32::MAX).cells(100)), 100);
}

#[test]
fn no_place_is_favoured() {
    let mut counts = [0; 6];
    for seed in 0..3000 {
        let cells = Soup::new(3, 2).cells(2).seed(seed).generate().unwrap().cells().unwrap();
        cells.into_iter().for_each(|(x, y)| counts[(3 * y + x) as usize] += 1);
    }
    assert!(counts.iter().all(|count| (900..1100).contains(count)), "{counts:?}");
}

#[test]
fn impossible_soups_are_refused() {
    let soup = Soup::new(4, 4);
    for soup in [Soup::new(0, 4), soup.density(1.5), soup.density(f64::NAN), soup.cells(17)] {
        assert_eq!(soup.generate().unwrap_err().kind(), ErrorKind::Invalid);
    }
    assert_eq!(Soup::new(1 << 20, 1 << 20).generate().unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn a_vast_thin_soup_has_its_density_all_over() {
    let side = 1 << 30;
    let density = 4000.0 / f64::from(side).powi(2);
    let cells = Soup::new(side, side).density(density).generate().unwrap().cells().unwrap();
    let mut quarters = [0; 4];
    let mut remainders = [0; 4];
    for (x, y) in cells {
        quarters[(x >> 29) as usize + 2 * (y >> 29) as usize] += 1;
        remainders[x as usize % 4] += 1;
    }
    for counts in [quarters, remainders] {
        assert!(counts.iter().all(|count| (900..1100).contains(count)), "{counts:?}");
    }
}
