//! The constructs that function bodies are composed of. To cover another, add a line here.
//!
//! | Hole | Becomes |
//! | --- | --- |
//! | `$it`, `$name` | the value that the form is about; `$name` needs it to be a variable |
//! | `$type`, `$fresh` | its type, and a new value of that type |
//! | `$look`, `$take` | an expression that borrows it, and one that consumes it |
//! | `$Loud`, `$Pair`, .. | a new binding of that kind, for the next block or else the current one |
//! | `$same`, `$shadow` | a new binding of the value's kind, and one with its name too |
//! | `$last` | the name of the latest binding |
//! | `$leaves_x` | nothing, but the field `x` of the value lives on |
//! | `$arm` | a block that ends as the whole form should |
//! | `$body` | a block that leaves every outer value alive |
//! | `$held_arm`, `$held_body` | the same, where a tail call would leave a destructor pending |
//! | `$exit` | a block that returns |
//! | `$statement`, `$number`, `$temporary`, `$leak` | any one of those |
//!
//! For the log to match a verdict drawn from the syntax, a form must be able to take each of its
//! paths, and must leave behind nothing that has drop glue but logs no drop, such as a `String`.

use super::kind::Kind::{self, *};
use super::scope::Value;
use crate::template::Pick;
use fastrand::Rng;

/// Forms about one value.
#[derive(Clone, Copy)]
pub struct Forms {
    any: &'static [&'static str],
    by_kind: &'static [(Kind, &'static str)],
}

impl Forms {
    pub fn for_kind(self, rng: &mut Rng, kind: Kind) -> &'static str {
        let own: Vec<_> = self.by_kind.iter().filter(|(about, _)| *about == kind).collect();
        if own.is_empty() || rng.one_in(3) { rng.pick(self.any) } else { rng.pick(&own).1 }
    }

    pub fn for_value(self, rng: &mut Rng, value: &Value) -> &'static str {
        loop {
            let form = self.for_kind(rng, value.kind);
            let needs_variable = form.contains("$name") || form.contains("$shadow");
            let needs_type = form.contains("$type") || form.contains("$fresh");
            if (value.is_variable() || !needs_variable) && !(value.kind.is_closure() && needs_type)
            {
                return form;
            }
        }
    }
}

// An unknown macro may be refused where the verdict depends on its expansion: in an argument, where
// it could hide a temporary, and wherever it is what moves a value.
pub const BORROWING_MACRO: &str = "glance!";
pub const CONSUMING_MACRO: &str = "swallow!";

/// Parameter patterns that name all that needs dropping.
pub const PATTERNS: Forms = Forms {
    any: &["$same"],
    by_kind: &[
        (Tuple, "($Loud, $Loud)"),
        (Array, "[$Loud, $Loud]"),
        (Pair, "Pair { left: $Loud, right: $Loud, .. }"),
        (Pair, "Pair { right: $Loud, count: _, left: $Loud }"),
    ],
};

pub const WASTEFUL_PATTERNS: Forms = Forms {
    any: &["_"],
    by_kind: &[
        (Tuple, "($Loud, _)"),
        (Tuple, "(.., $Loud)"),
        (Array, "[$Loud, ..]"),
        (Pair, "Pair { left: $Loud, .. }"),
    ],
};

/// Expressions that only borrow the value.
pub const LOOKS: Forms = Forms {
    any: &["look(&$it)", "look(&mut $it)", "glance!($it)", "(|| look(&$it))()", "matches!($it, _)"],
    by_kind: &[
        (Loud, "$it.peek()"),
        (Loud, "$it.poke()"),
        (Loud, "$it.clone()"),
        (Loud, "$it.0"),
        (Loud, "$it == SHARED"),
        (Loud, "SHARED < $it"),
        (Loud, "$it += 1"),
        (Loud, r#"println!("{:?};", $it)"#),
        (Loud, r#"format!("{$name:?}")"#),
        (Loud, r#"write!(Sink, "{:?}", $it).is_ok()"#),
        (Loud, "assert!($it.peek() < u32::MAX)"),
        (Loud, "assert_eq!($it, $it)"),
        (Boxed, "$it.peek()"),
        (Boxed, "(*$it).0"),
        (Boxed, "*$it == SHARED"),
        (Many, "$it.len()"),
        (Many, "$it.iter().map(Loud::peek).count()"),
        (Many, "$it[..].len()"),
        (Maybe, "$it.is_some()"),
        (Maybe, "$it.as_ref().map(Loud::peek)"),
        (Maybe, "matches!($it, Some(_))"),
        (Shape, "matches!($it, Shape::One(ref one) if one.0 > 1)"),
        (Pair, "$it.count"),
        (Pair, "$it.left.peek()"),
        (Pair, "(move || $it.count)()"),
        (BoxedPair, "$it.count"),
        (Tuple, "$it.1.peek()"),
        (Array, "$it[0].peek()"),
        (Generic, "$it.by_reference()"),
        (Often, "$it()"),
        (Manual, "$it.peek()"),
        (BoxedNumber, "*$it + 1"),
        (Reference, "$it.peek()"),
    ],
};

/// Expressions that consume the value, and leave no temporary with a destructor.
pub const TAKES: Forms = Forms {
    any: &[
        "drop($it)",
        "take($it)",
        "$it",
        "($it, 1)",
        "vec![$it]",
        "swallow!($it)",
        "std::mem::forget($it)",
        "ManuallyDrop::new($it)",
        "(|| drop($it))()",
        "drop(move || look(&$it))",
    ],
    by_kind: &[
        (Loud, "$it.consume()"),
        (Loud, "$it.chain().consume()"),
        (Loud, "Loud::consume($it)"),
        (Loud, "$it + loud()"),
        (Loud, "loud() + $it"),
        (Loud, "-$it"),
        (Loud, "assert!($it.consume() < u32::MAX)"),
        (Loud, r#"println!("{};", $it.consume())"#),
        (Boxed, "*$it"),
        (Boxed, "$it.consume()"),
        (Boxed, "$it.consume_box()"),
        (Boxed, "(*$it).consume()"),
        (Many, "$it.into_iter().count()"),
        (Maybe, "$it.map(Loud::consume)"),
        (Maybe, "$it.unwrap_or_else(loud)"),
        (Maybe, "matches!($it, Some(_moved))"),
        (Pair, "$it.left + $it.right"),
        (Pair, "Pair { count: 2, ..$it }"),
        (BoxedPair, "*$it"),
        (BoxedPair, "$it.right + $it.left"),
        (Tuple, "$it.0.consume() + $it.1.consume()"),
        (Array, "$it.map(Loud::consume)"),
        (Generic, "$it.by_value()"),
        (Machine, "$it.0.consume()"),
        (Once, "$it()"),
        (Manual, "ManuallyDrop::into_inner($it)"),
    ],
};

/// Statements after which the value is alive.
pub const TOUCHES: Forms = Forms {
    any: &[
        "$look;",
        "$look;",
        "let _ = $it;",
        "let borrower = || look(&$it); borrower();",
        "$it = $fresh;",
        "$take;\n$statement\n$it = $fresh;",
        "if flip() { $take; $it = $fresh; }",
        "while again() { $take; $body $it = $fresh; }",
        "std::mem::replace(&mut $it, $fresh);",
    ],
    by_kind: &[
        (Loud, "$look;"),
        (Loud, "$it = $it.chain();"),
        (Boxed, "drop(*$it); *$it = loud();"),
        (Many, "for _ in &$it $held_body"),
        (Many, "$it.push(loud()); $it = many();"),
        (Pair, "drop($it.left); $it.left = loud();"),
        (Pair, "let Pair { count, ref left, .. } = $it;"),
        (Tuple, "let (_, _) = $it;"),
    ],
};

/// Statements that end the value on every path.
pub const ENDINGS: Forms = Forms {
    any: &[
        "$take;",
        "$take;",
        "$take;",
        "$take;",
        "let _ = ($it,);",
        "{ let _inner = $it; }",
        "if flip() { $take; } else { $take; }",
        "match $it { _moved => {} }",
        "loop { $take; if !again() { break; } $it = $fresh; }",
        "loop { if again() { continue; } $take; break; }",
        "$take; let $shadow = $fresh;",
    ],
    by_kind: &[
        (Loud, "$take;"),
        (Boxed, "$take;"),
        (Many, "$take;"),
        (Many, "for _ in $it {}"),
        (Maybe, "$take;"),
        (Maybe, "if let Some(_inner) = $it {}"),
        (Shape, "match $it { Shape::Count(_) => {} _other => {} }"),
        (Pair, "$take;"),
        (Pair, "drop($it.right); drop($it.left);"),
        (BoxedPair, "$take;"),
        (BoxedPair, "{ let Pair { left, right, .. } = *$it; }"),
        (Tuple, "$take;"),
        (Tuple, "{ let (_first, _second) = $it; }"),
        (Array, "{ let [_first, _rest @ ..] = $it; }"),
        (Once, "$take;"),
    ],
};

/// Statements that look like an ending, but leave something behind on some path.
pub const NEAR_MISSES: Forms = Forms {
    any: &[
        "",
        "$look;",
        "$look;",
        "let _ = $it;",
        "_ = $it;",
        "let _kept = $it;",
        "let ref _kept = $it;",
        "let _kept = move || look(&$it);",
        "let _kept = || drop($it);",
        "(|| { let _ = $it; })();",
        "match $it { _ => {} }",
        "if flip() { $take; }",
        "flip() && take($take) == 1;",
        "while again() { $take; break; }",
        "'skip: { if flip() { break 'skip; } $take; }",
        "$take; if flip() { $it = $fresh; }",
        "loop { $take; $it = $fresh; if !again() { break; } }",
        "let $shadow = $fresh;",
    ],
    by_kind: &[
        (Loud, "$look;"),
        (Loud, "let _kept = &$it.chain();"),
        (Boxed, "$look;"),
        (Boxed, "let _ = *$it;"),
        (Many, "$look;"),
        (Many, "for _ in &$it {}"),
        (Maybe, "$look;"),
        (Maybe, "if let Some(_) = $it {}"),
        (Maybe, "if let Some(ref _inner) = $it {}"),
        (Maybe, "match $it { Some(_inner) if flip() => {} _ => {} }"),
        (Shape, "if let Shape::One(_inner) = $it {}"),
        (Pair, "$look;"),
        (Pair, "drop($it.left);"),
        (Pair, "drop(Pair { left: loud(), ..$it });"),
        (Pair, "drop(move || $it.right.peek());"),
        (BoxedPair, "drop($it.left);"),
        (Tuple, "{ let (_first, _) = $it; }"),
        (Array, "{ let [_first, ..] = $it; }"),
        (Often, "$look;"),
    ],
};

/// Statements that turn the value into others.
pub const CONVERSIONS: Forms = Forms {
    any: &[
        "let $same = $it;",
        "let $same: $type = $it;",
        "let $shadow = $it;",
        "let $same = if flip() { $it } else { $take; $fresh };",
        "let $same;\n$last = $it;",
        "let $Often = move || look(&$it);",
        "let $Once = || take($it);",
    ],
    by_kind: &[
        (Loud, "let $shadow = $it.chain();"),
        (Loud, "let $Boxed = Box::new($it);"),
        (Loud, "let $Tuple = (loud(), $it);"),
        (Loud, "let $Pair = Pair { left: $it, right: loud(), count: $number };"),
        (Loud, "let $Manual = ManuallyDrop::new($it);"),
        (Loud, "let $Once = || $it.consume();"),
        (Boxed, "let $Loud = *$it;"),
        (Many, "for $Loud in $it $held_body"),
        (Many, "while let Some($Loud) = $it.pop() $held_body\ndrop($it);"),
        (Maybe, "let Some($Loud) = $it else $exit;"),
        (Maybe, "let $Loud = match $it { Some(inner) => inner, None => $exit };"),
        (Maybe, "if let Some($Loud) = $it $body"),
        (Pair, "let $Loud = $it.left;$leaves_right"),
        (Pair, "let Pair { right: $Loud, .. } = $it;$leaves_left"),
        (Pair, "let Pair { left: $Loud, right: $Loud, .. } = $it;"),
        (Pair, "let $Pair = Pair { left: loud(), ..$it };$leaves_left"),
        (Pair, "let $Often = move || $it.left.peek();$leaves_right"),
        (BoxedPair, "let $Pair = *$it;"),
        (Tuple, "let ($Loud, $Loud) = $it;"),
        (Tuple, "let (_, $Loud) = $it;$leaves_0"),
        (Tuple, "drop($it.0);$leaves_1"),
        (Array, "let [$Loud, $Loud] = $it;"),
    ],
};

/// Statements that bring a value of the given kind into scope.
pub const DECLARATIONS: Forms = Forms {
    any: &[
        "let $same = $fresh;",
        "let $same = $fresh;",
        "let $same: $type = $fresh;",
        "let $same;\n$statement\n$last = $fresh;",
        "let $same;\nif flip() { $last = $fresh; } else { $last = $fresh; }",
    ],
    by_kind: &[
        (Loud, "let $Loud = loud();"),
        (Loud, "let ($Loud, _) = (loud(), loud());"),
        (Loud, "let Pair { left: $Loud, .. } = pair();"),
        (Loud, "let $Loud = pair().right;"),
        (Loud, "let Some($Loud) = maybe() else $exit;"),
    ],
};

/// Branches that consume the value.
pub const MATCHES: Forms = Forms {
    any: &["match $it { $same => $arm }", "if take($take) == 1 && flip() $arm else $arm"],
    by_kind: &[
        (Loud, "match $it.chain().flip() { true => $held_arm, false => $held_arm }"),
        (Maybe, "match $it { Some($Loud) => $arm, None => $arm }"),
        (Maybe, "match $it { Some($Loud) => $arm, _ => $arm }"),
        (Maybe, "match $it { Some($Loud) if flip() => $arm, $Maybe => $arm }"),
        (Maybe, "match &$it { None => $arm, Some(_) => { drop($it); $arm } }"),
        (Maybe, "if let Some($Loud) = $it $arm else $arm"),
        (Maybe, "if let None = $it $arm else { drop($it); $arm }"),
        (Maybe, "if flip() || $it.is_some() { drop($it); $arm } else $arm"),
        (Maybe, "match $it { whole @ Some(_) => { drop(whole); $arm }, _ => $arm }"),
        (
            Shape,
            "match $it { Shape::Count(_) => $arm, Shape::One($Loud) => $arm, \
             Shape::Two { left: $Loud, right: $Loud } => $arm }",
        ),
        (Pair, "match $it { Pair { left: $Loud, right: $Loud, .. } => $arm }"),
        (Tuple, "match $it { ($Loud, $Loud) => $arm }"),
        (Boxed, "match *$it { $Loud => $arm }"),
    ],
};

/// Branches that leave a part of the value behind in some arm.
pub const WASTEFUL_MATCHES: Forms = Forms {
    any: &["match $it { _ => $arm }", "match &$it { _borrowed => $arm }"],
    by_kind: &[
        (Maybe, "match $it { Some(_) => $arm, None => $arm }"),
        (Maybe, "match $it { Some($Loud) if flip() => $arm, _ => $arm }"),
        (Maybe, "if let None = $it $arm else $arm"),
        (Shape, "match $it { Shape::One($Loud) => $arm, _ => $arm }"),
        (Shape, "if let Shape::Two { left: $Loud, .. } = $it $arm else $arm"),
        (Pair, "match $it { Pair { left: $Loud, .. } => $arm }"),
        (Tuple, "match $it { (_, $Loud) => $arm }"),
    ],
};

/// Branches about no value of the frame.
pub const FORKS: &[&str] = &[
    "$arm",
    "if flip() $arm else $arm",
    "if flip() $arm else if flip() $arm else $arm",
    "if loud().flip() $arm else $arm",
    "if loud().flip() || loud().flip() && flip() $arm else $arm",
    "match flip() { true => $arm, false => $arm }",
    "match flip() { true if loud().flip() => $arm, _ => $arm }",
    "match maybe() { Some($Loud) => $arm, None => $arm }",
    "match maybe() { Some(_) => $held_arm, None => $arm }",
    "match (loud(), loud()) { ($Loud, $Loud) => $arm }",
    "match (loud(), loud()) { ($Loud, _) => $held_arm }",
    "match $temporary { _ => $held_arm }",
    "match loud().flip() { true => $held_arm, false => $arm }",
    "match { loud().flip() } { true => $held_arm, false => $held_arm }",
    "if let Some($Loud) = maybe() $arm else $arm",
    "if let true = loud().flip() $held_arm else $held_arm",
    "loop { $body if !again() { break $arm; } }",
    "'fork: { if flip() { break 'fork $arm; } $arm }",
];

/// Statements about no value of the frame.
pub const DETOURS: &[&str] = &[
    "if flip() $exit",
    "if flip() $exit",
    "if flip() $body",
    "note($number);",
    "let _number = $temporary;",
    "let _ = loud();",
    "let _never: Loud;",
    "{ $leak }",
    "let true = loud().flip() else $exit;",
    "while again() $body",
    "while loud().again() $body",
    "while again() { $body if flip() { continue; } $body }",
    "while let Some($Loud) = lap() $body",
    "while let true = loud().again() $held_body",
    "for _ in 0..u32::from(flip()) $body",
    "for _ in 0..u32::from(loud().flip()) $held_body",
    "for $Loud in many() $held_body",
];

/// Statements that keep a value alive to the end of the block, with no way to end it sooner.
pub const LEAKS: &[&str] = &[
    "let _extended = &loud();",
    "let _ = &loud();",
    "let ref _extended = loud();",
    "let _extended = &pair().count;",
    "let _extended = (1, &loud());",
    "let _extended = { &loud() };",
    "let _extended = if flip() { &loud() } else { &SHARED };",
    "let _extended = &(&[loud()])[..];",
    "let _extended = &raw const *Box::new(loud());",
    "let Pair { ref count, .. } = pair();",
    "let _late; if flip() { _late = loud(); }",
];

/// Numbers whose evaluation makes a temporary. Some end it themselves, or do so in one edition.
pub const TEMPORARIES: &[&str] = &[
    "loud().peek()",
    "look(&loud())",
    "glance!(loud())",
    "pair().count",
    "pair().left.consume()",
    "loud().chain().0",
    "u32::from(loud() == SHARED)",
    "take(maybe().is_some())",
    "take(matches!(maybe(), Some(_)))",
    "take(vec![loud()].len())",
    r#"take(write!(Sink, "{:?}", loud()))"#,
    "Option::insert(&mut None, loud()).peek()",
    "take(assert_eq!(loud().peek() * 0, 0))",
    "take({ loud().peek() })",
    "take(match loud().peek() { _ => 1 })",
];

/// Numbers whose temporaries have all ended once they are evaluated.
pub const NUMBERS: &[&str] = &[
    "1",
    "1",
    "1",
    "risky()",
    "loud().consume()",
    "take({ let inner = loud().peek(); inner })",
    "take(if flip() { loud().peek() } else { 1 })",
    "take(loud().flip() && true)",
    r#"take(format!("{}", 1))"#,
];
