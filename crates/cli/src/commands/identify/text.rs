//! The answer of `identify`, for people to read.

use lifeleap::{Background, Bound, Form, Identity, Kind, Object, ObjectCount, Pattern, Statistics};

use crate::human::{self, number};

type Field = (&'static str, Option<String>);

/// The report on `identity`, which may be the answer to a `claimed` period.
pub fn describe(identity: &Identity, claimed: Option<u64>) -> String {
    if let Some(period) = claimed.filter(|_| identity.bound() == Some(Bound::Period)) {
        return format!("no: it does not return after {}\n", human::counted(period, "generation"));
    }
    let statistics = identity.statistics().map(|it| statistics(it, identity.kind()));
    let fields =
        human::known_fields(facts(identity).into_iter().chain(statistics.into_iter().flatten()));
    let parts = [Some(fields), objects(identity), identity.places().and_then(places)];
    Vec::from_iter(parts.into_iter().flatten()).join("\n")
}

fn facts(identity: &Identity) -> Vec<Field> {
    let kind = identity.kind();
    let generation = match kind {
        Kind::Dies => Some("dies at"),
        Kind::Settles => Some("settles at"),
        Kind::Grows | Kind::Unknown => Some("searched to"),
        _ => None,
    };
    let reached = format!("generation {}", number(identity.generation()));
    let ruled_out = identity.ruled_out().map(|most| format!("every period up to {}", number(most)));
    let background = Some(identity.background()).filter(|&it| it != Background::Dead);
    vec![
        ("kind", Some(kind.to_string())),
        ("form", identity.form().map(|form| format!("{form}, as measured"))),
        ("name", identity.name().map(String::from)),
        ("period", identity.period().map(number)),
        ("engine's period", identity.engine_period().map(number)),
        ("displacement", identity.displacement().map(|(dx, dy)| format!("({dx}, {dy})"))),
        ("speed", identity.speed()),
        ("apgcode", identity.apgcode().map(String::from)),
        ("grows", identity.growth().map(|growth| growth.to_string())),
        ("bound reached", identity.bound().map(|bound| bound.to_string())),
        ("ruled out", ruled_out),
        (generation.unwrap_or_default(), generation.and(Some(reached))),
        ("population", Some(number(identity.population()))),
        ("background", background.map(|it| it.to_string())),
    ]
}

fn statistics(of: &Statistics, kind: Kind) -> Vec<Field> {
    let cells = |cells: &Pattern| human::counted(cells.population(), "cell");
    let range = format!("{} to {}", number(of.min_population()), number(of.max_population()));
    let mut fields = match kind {
        Kind::StillLife => Vec::new(),
        _ => vec![
            ("over a period", Some(range).filter(|_| of.min_population() != of.max_population())),
            ("heat", Some(format!("{:.2}", of.heat()))),
            ("rotor", of.rotor().map(cells)),
            ("stator", of.stator().map(cells)),
            ("volatility", of.volatility().map(|share| format!("{share:.2}"))),
            ("envelope", Some(cells(of.envelope()))),
            ("mod", of.modulus().map(number)),
        ],
    };
    fields.extend([
        ("box", Some(human::size(&of.bounds()))),
        ("symmetry", of.symmetry().map(String::from)),
        ("least rule", of.min_rule().map(|rule| rule.to_string())),
        ("greatest rule", of.max_rule().map(|rule| rule.to_string())),
    ]);
    fields
}

fn objects(identity: &Identity) -> Option<String> {
    let objects = identity.objects().filter(|it| !it.is_empty())?;
    let heading = match (identity.kind(), objects) {
        _ if identity.form() == Some(Form::Puffer) => "In each period it leaves:",
        (Kind::Gun | Kind::Grows, _) => "In each period it sends out:",
        (Kind::Settles, _) => "It leaves:",
        (_, [only]) if only.count() == 1 => return None,
        _ => "It is made of:",
    };
    let row = |object: &ObjectCount| {
        let (count, speed) = (number(object.count()), object.speed().unwrap_or_default());
        ["", &count, object.apgcode(), object.name().unwrap_or_default(), &speed].map(String::from)
    };
    Some(format!("{heading}\n{}", human::table("<><<<", objects.iter().map(row))))
}

fn places(objects: &[Object]) -> Option<String> {
    let row = |object: &Object| {
        let corner = object.pattern().bounds();
        let cells = [
            Some(object.name().unwrap_or(object.apgcode()).to_owned()),
            corner.as_ref().map(|it| number(&it.x_min)),
            corner.as_ref().map(|it| number(&it.y_min)),
            object.phase().filter(|_| object.period() > 1).map(number),
            object.direction().map(String::from),
            object.lane().map(number),
            object.timing().map(number),
        ];
        cells.map(Option::unwrap_or_default)
    };
    let head = ["object", "left", "top", "phase", "heading", "lane", "timing"].map(String::from);
    objects
        .first()
        .map(|_| human::table("<>>><>>", [head].into_iter().chain(objects.iter().map(row))))
}
