//! Rule files, against a matcher that tries every line, binding and symmetry in turn.

use lifeleap_pattern::{ErrorKind, Orientation, Rule};
use proptest::prelude::*;

use super::{Nine, next, rule, support};

/// A neighbourhood's name, its places in a [`Nine`], and its symmetries.
const GRIDS: [(&str, &[usize], &str); 4] = [
    (
        "Moore",
        &[1, 2, 5, 8, 7, 6, 3, 0],
        "none permute rotate4 rotate8 rotate4reflect rotate8reflect reflect_horizontal",
    ),
    ("vonNeumann", &[1, 5, 7, 3], "none permute rotate4 rotate4reflect reflect_horizontal"),
    ("hexagonal", &[1, 5, 8, 7, 3, 0], "none permute rotate2 rotate3 rotate6 rotate6reflect"),
    ("oneDimensional", &[3, 5], "none permute reflect"),
];

const STATES: u8 = 3;

/// The variables, in the order of their names.
const NAMES: [&str; 8] = ["B", "a", "a1", "b", "c", "d", "e", "f"];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Entry {
    State(u8),
    Variable(usize),
}

#[derive(Debug)]
struct Table {
    variables: Vec<Vec<u8>>,
    /// The cell, its neighbours and its new state.
    lines: Vec<Vec<Entry>>,
}

/// Whether the `states` can be dealt out to the `sets`, in some order.
fn fits_in_any_order(sets: &[Vec<u8>], states: &[u8]) -> bool {
    let Some((set, others)) = sets.split_first() else { return true };
    set.iter()
        .filter_map(|value| states.iter().position(|it| it == value))
        .any(|i| fits_in_any_order(others, &[&states[..i], &states[i + 1..]].concat()))
}

fn fits(sets: &[Vec<u8>], states: &[u8], symmetry: &str) -> bool {
    if symmetry == "permute" {
        return fits_in_any_order(sets, states);
    }
    let turns = symmetry.trim_matches(|c: char| !c.is_ascii_digit()).parse().unwrap_or(1);
    let mut images = vec![states.to_vec(); 1 + usize::from(symmetry.contains("reflect"))];
    if let Some(mirrored) = images.get_mut(1) {
        mirrored[usize::from(states.len() > 2)..].reverse();
    }
    images.iter_mut().any(|image| {
        (0..turns).any(|_| {
            image.rotate_left(states.len() / turns);
            sets.iter().zip(&*image).all(|(set, state)| set.contains(state))
        })
    })
}

impl Table {
    fn text(&self, grid: &str, symmetry: &str) -> String {
        let mut text = format!("@RULE Random\n@TABLE\nn_states:{STATES}\n");
        text += &format!("neighborhood:{grid}\nsymmetries:{symmetry}\n");
        for (name, values) in NAMES.iter().zip(&self.variables).rev() {
            text += &format!("var {name}={values:?}\n").replace('[', "{").replace(']', "}");
        }
        let spelled = |entry: &Entry| match *entry {
            Entry::State(state) => state.to_string(),
            Entry::Variable(i) => NAMES[i].to_owned(),
        };
        let lines = self.lines.iter().map(|it| Vec::from_iter(it.iter().map(spelled)).join(","));
        text + &Vec::from_iter(lines).join("\n")
    }

    /// The sets of a line under each binding, in the order in which they are tried.
    fn bindings(&self, line: &[Entry]) -> Vec<Vec<Vec<u8>>> {
        let mut lines = vec![line.to_vec()];
        for (i, values) in self.variables.iter().enumerate().rev() {
            let variable = Entry::Variable(i);
            if line.iter().filter(|&&it| it == variable).count() > 1 {
                let bind = |line: &[Entry], value| {
                    Vec::from_iter(
                        line.iter()
                            .map(|&it| if it == variable { Entry::State(value) } else { it }),
                    )
                };
                lines =
                    lines.iter().flat_map(|line| values.iter().map(|&it| bind(line, it))).collect();
            }
        }
        let set = |entry| match entry {
            Entry::State(state) => vec![state],
            Entry::Variable(i) => self.variables[i].clone(),
        };
        lines.into_iter().map(|line| line.into_iter().map(set).collect()).collect()
    }
}

/// Lines of so many neighbours, whose output is a state or one of their inputs.
fn table(neighbours: usize) -> impl Strategy<Value = Table> {
    use prop::collection::vec;
    let values = prop::sample::subsequence(Vec::from_iter(0..STATES), 1..=3).prop_shuffle();
    let entry = prop_oneof![
        1 => (0..STATES).prop_map(Entry::State),
        3 => (0..NAMES.len()).prop_map(Entry::Variable),
    ];
    let line = (vec(entry, neighbours + 1), 0..2 * neighbours).prop_map(|(mut line, output)| {
        line.push(line.get(output).copied().unwrap_or(Entry::State(output as u8 % STATES)));
        line
    });
    (vec(values, NAMES.len()), vec(line, 0..9)).prop_map(move |(variables, mut lines)| {
        lines.insert(0, vec![Entry::State(0); neighbours + 2]);
        Table { variables, lines }
    })
}

proptest! {
    #![proptest_config(support::seeded(100))]

    #[test]
    fn the_first_line_that_fits_applies(
        ((grid, ring, symmetries), table) in
            prop::sample::select(&GRIDS).prop_flat_map(|grid| (Just(grid), table(grid.1.len()))),
        samples in prop::collection::vec(prop::array::uniform9(0..STATES), 100),
    ) {
        let bound = Vec::from_iter(table.lines.iter().flat_map(|line| table.bindings(line)));
        for symmetry in symmetries.split(' ') {
            let text = table.text(grid, symmetry);
            let rule = rule(&text);
            for &cells in &samples {
                let near = Vec::from_iter(ring.iter().map(|&place| cells[place]));
                let first = bound.iter().find(|sets| {
                    sets[0].contains(&cells[4]) && fits(&sets[1..=ring.len()], &near, symmetry)
                });
                let expected = first.map_or(cells[4], |sets| sets[ring.len() + 1][0]);
                prop_assert_eq!(next(&rule, cells), expected, "{:?}\n{}", cells, text);
            }
        }
    }
}

const START: &str = "@RULE Test\n@TABLE\nn_states:4\nneighborhood:vonNeumann\nsymmetries:rotate4\n";

fn von_neumann(centre: u8, [n, e, s, w]: [u8; 4]) -> Nine {
    [0, n, 0, w, centre, e, 0, s, 0]
}

#[test]
fn lines_are_read_as_golly_reads_them() {
    for (lines, expected) in [
        ("var a={1,2}\nvar b={1,2}\n3,a,a,b,b,a", 2),
        ("var a={1,2}\nvar b={1,2}\n3,a,a,b,b,b", 1),
        ("311220", 0),
        ("3 1 1 2 2 0 # blanks", 0),
        ("3,1,1,2,2,1,3,extra", 1),
        ("var 0 = {1}\nvar a = {2}\nvar a = {a, 3}\na,0,0,2,2,0", 1),
        ("3,1,2,1,2,0", 3),
        ("var a={1]\nVAR b={2);\n3,a,1,b,2.,0; {a note}", 0),
        ("311220 note: terse", 0),
        ("3,1,2,1,2,0\nsymmetries:permute", 0),
        ("symmetries:permute\n3,2,1,1,2,0\nsymmetries:none\n3,1,1,2,2,1", 1),
        ("3,1,1,2,2,4\nn_states:5;\nneighborhood:vonNeumann", 4),
        ("311220\n@TREE\nnot read\n@TABLE\nnor this", 0),
    ] {
        let rule = rule(&format!("{START}{lines}"));
        assert_eq!(next(&rule, von_neumann(3, [1, 1, 2, 2])), expected, "{lines}");
    }
}

/// The tree in which a cell takes the state of the one that is asked about at this level.
fn copying_tree(neighbours: usize, copied: usize) -> String {
    let mut nodes = String::new();
    for level in 1..=neighbours + 1 {
        let below = 2 * level.saturating_sub(2);
        for state in 0..2 {
            let (a, b) =
                if level < copied { (state, state) } else { (0, usize::from(level == copied)) };
            nodes += &format!("{level} {} {}\n", below + a, below + b);
        }
    }
    let count = 2 * (neighbours + 1);
    format!(
        "@RULE Copy\n@TREE\nnum_states=2\nnum_neighbors={neighbours}\nnum_nodes={count}\n{nodes}"
    )
}

#[test]
fn a_tree_asks_about_its_cells_in_golly_s_order() {
    for order in [&[0, 2, 6, 8, 1, 3, 5, 7, 4][..], &[1, 3, 5, 7, 4]] {
        for (level, &copied) in (1..).zip(order.iter().rev()) {
            let rule = rule(&copying_tree(order.len() - 1, level));
            for place in 0..9 {
                let cells = std::array::from_fn(|i| u8::from(i == place));
                assert_eq!(next(&rule, cells), u8::from(place == copied));
                assert_eq!(rule.next(256 >> place, false), place == copied);
            }
        }
    }
}

#[test]
fn colours_are_listed_or_shaded() {
    let colours = |lines| rule(&format!("{START}@COLORS\n{lines}")).colours();
    assert_eq!(colours(""), [[48; 3], [255, 0, 0], [255, 128, 0], [255, 255, 0]]);
    let listed = colours("0 0 0 0 0 100\nA note\n0 1 2 3 black\n3, 7, 8, 9\n4 1 1 1");
    assert_eq!(listed, [[1, 2, 3], [0, 0, 0], [0, 0, 50], [7, 8, 9]]);
}

#[test]
fn a_fault_in_a_rule_file_names_its_line() {
    let (table, tree) = (|lines| format!("{START}{lines}"), copying_tree(4, 1));
    for (text, start) in [
        (table("\n# A note\n0,1,0,0,4,1"), "line 8: expected a variable or a state below 4"),
        (table("0,1,0,0,1"), "line 6: expected 6 entries, found 5"),
        (table("0,{1,2},0,0,0,1"), "line 6: a set of states needs a line of its own"),
        (table("var a={1,2}\n0,1,0,0,0,a"), "line 7: the new state is a variable"),
        (table("var a={}"), "line 6: a variable is written as"),
        (table("010001\nneighborhood:Moore"), "line 7: the neighborhood cannot change"),
        (table("var a={1}\nvar b={a]"), "line 7: expected a variable or a state"),
        (START.replace("symm", "010001\nsymm"), "line 5: a table starts with"),
        (table("000001"), "line 2: the rule gives birth in empty space"),
        (START.replace(":4", ":257"), "line 3: \"257\" is not a number of states"),
        (START.replace("n_states", "states"), "line 3: expected n_states"),
        (START.replace("vonNeumann", "Margolus"), "line 4: expected Moore"),
        (START.replace("rotate4", "rotate8"), "line 5: expected none, rotate4, rotate4reflect"),
        (START.replace("symmetries:rotate4", ""), "line 2: a table starts with"),
        (START.replace("@TABLE", "TABLE"), "the rule file has neither"),
        (START.replace("Test", "B3/S23"), "after @RULE comes a name"),
        (tree.replace("num_states=2", ""), "line 2: the tree has no num_states"),
        (tree.replace("=4", "=6"), "line 4: a tree has 4 or 8"),
        (tree.replace("=4", "=8"), "line 15: the last node is the root"),
        (tree.replace("=10", "=11"), "line 5: num_nodes is \"11\", but 10 follow"),
        (tree.replace("1 0 1", "1 0 2"), "line 6: 2 is not one of the 2 states"),
        (tree.replace("3 2 2", "3 2 1"), "line 10: 1 is no earlier node of level 2"),
        (tree.replace("3 2 2", "3 2"), "line 10: expected a level"),
    ] {
        let error = text.parse::<Rule>().expect_err(start);
        assert!(error.to_string().starts_with(start), "{error}");
    }
}

/// A Moore table of 256 states, where the variables `v0` to `v7` have the states that `has` says.
fn wide_table(symmetry: &str, has: impl Fn(u8, u8) -> bool) -> String {
    let mut text =
        format!("@RULE Wide\n@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:{symmetry}\n");
    for i in 0..8 {
        let states = (0..=255).filter(|&state| has(i, state)).map(|it| it.to_string());
        text += &format!("var v{i}={{{}}}\n", Vec::from_iter(states).join(","));
    }
    text
}

#[test]
fn eight_sets_in_any_order_are_not_spelled_out() {
    let rule =
        rule(&(wide_table("permute", |i, state| state % 8 == i) + "9,v0,v1,v2,v3,v4,v5,v6,v7,255"));
    assert_eq!(next(&rule, [7, 14, 21, 28, 9, 35, 42, 49, 56]), 255);
    assert_eq!(next(&rule, [7, 14, 21, 28, 9, 35, 42, 49, 57]), 9);
}

#[test]
fn a_table_of_too_many_transitions_is_refused() {
    let text = wide_table("none", |_, _| true) + "1,v0,v0,v1,v1,v2,v2,v3,v3,2";
    let error = text.parse::<Rule>().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
    assert!(error.to_string().starts_with("line 14: a table expands to at most"), "{error}");
}

#[test]
fn a_table_whose_tree_would_be_vast_is_run() {
    // A tree would have to remember three neighbours, to compare them with later ones.
    let pairs =
        "1,v0,v1,v2,v3,v0,v4,v5,v6,v0\n1,v1,v0,v2,v3,v4,v0,v5,v6,v0\n1,v1,v2,v0,v3,v4,v5,v0,v6,v0";
    let rule = rule(&(wide_table("none", |_, _| true) + pairs));
    assert_eq!(next(&rule, [2, 200, 3, 4, 1, 5, 6, 200, 7]), 200);
    assert_eq!(next(&rule, [2, 200, 3, 99, 1, 99, 3, 201, 7]), 3);
    assert_eq!(next(&rule, [2, 200, 3, 4, 1, 5, 6, 201, 7]), 1);
}

#[test]
fn a_rule_file_has_the_symmetries_of_its_transitions() {
    let count = |text: &str| Orientation::of_rule(&rule(text)).len();
    let table = |grid: &str, symmetry: &str, lines: &str| {
        START.replace("vonNeumann", grid).replace("rotate4", symmetry) + lines
    };
    assert_eq!(count("WireWorld"), 8);
    assert_eq!(count(&table("vonNeumann", "rotate4", "012001")), 4);
    assert_eq!(count(&table("vonNeumann", "none", "012001")), 1);
    assert_eq!(count(&table("vonNeumann", "none", "020001")), 2);
    assert_eq!(count(&table("vonNeumann", "none", "020001\n002001\n000201\n000021")), 8);
    assert_eq!(count(&table("hexagonal", "rotate6", "01200001")), 6);
    assert_eq!(count(&table("hexagonal", "permute", "01200001")), 12);
    assert_eq!(count(&table("oneDimensional", "reflect", "0121")), 4);
    // These are too large for a tree.
    let lines = "1,v0,v1,v2,v3,v0,v4,v5,v6,v0\n1,v1,v0,v0,v3,v4,v2,v5,v6,v0";
    for (symmetry, expected) in [("rotate4", 4), ("reflect_horizontal", 2), ("permute", 8)] {
        assert_eq!(count(&(wide_table(symmetry, |_, _| true) + lines)), expected, "{symmetry}");
    }
}

#[test]
fn a_second_opening_ends_a_table_also_once_it_is_saved() {
    let table = "n_states:3\nneighborhood:vonNeumann\nsymmetries:none\n0,1,0,0,0,2";
    let first = rule(&format!("@RULE First\n@TABLE\n{table}\n@RULE Second\nMore notes."));
    assert_eq!(first.rule_file().unwrap().parse(), Ok(first));
}
