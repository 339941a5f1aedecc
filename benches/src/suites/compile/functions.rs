//! Crates of small recursive functions.

pub const FUNCTIONS: usize = 500;

#[derive(Clone, Copy)]
pub enum Attribute {
    None,
    Tailrec,
    Tailcall,
}

impl Attribute {
    fn line(self) -> &'static str {
        match self {
            Attribute::None => "",
            Attribute::Tailrec => "#[tco_macro::tailrec]",
            Attribute::Tailcall => "#[tailcall::tailcall]",
        }
    }

    fn call(self, call: String) -> String {
        match self {
            Attribute::None | Attribute::Tailrec => call,
            Attribute::Tailcall => format!("tailcall::call! {{ {call} }}"),
        }
    }
}

#[derive(Clone, Copy)]
pub enum Shape {
    /// Writes the function with a given number.
    Free(fn(usize, Attribute) -> String),
    Method(Receiver, Home),
}

/// What a method calls itself on.
#[derive(Clone, Copy)]
pub enum Receiver {
    Own,
    Next,
}

#[derive(Clone, Copy)]
pub enum Home {
    Public,
    Private,
    Trait,
}

pub const SHAPES: [(&str, Shape); 9] = [
    ("integers", Shape::Free(integers)),
    ("references", Shape::Free(references)),
    ("owned", Shape::Free(owned)),
    ("methods/self-pub", Shape::Method(Receiver::Own, Home::Public)),
    ("methods/self-private", Shape::Method(Receiver::Own, Home::Private)),
    ("methods/self-trait", Shape::Method(Receiver::Own, Home::Trait)),
    ("methods/next-pub", Shape::Method(Receiver::Next, Home::Public)),
    ("methods/next-private", Shape::Method(Receiver::Next, Home::Private)),
    ("methods/next-trait", Shape::Method(Receiver::Next, Home::Trait)),
];

/// `None` if the attribute cannot express the shape.
pub fn source(shape: Shape, attribute: Attribute) -> Option<String> {
    let list = "pub struct List { pub value: u64, pub next: Option<Box<List>> }\n";
    let function = |i| match shape {
        Shape::Free(function) => Some(function(i, attribute)),
        Shape::Method(receiver, home) => method(i, attribute, receiver, home),
    };
    (0..FUNCTIONS).try_fold(list.to_owned(), |source, i| Some(source + &function(i)? + "\n"))
}

fn integers(i: usize, attribute: Attribute) -> String {
    let (line, call) = (attribute.line(), attribute.call(format!("f{i}(n - 1, total + n * {i})")));
    format!(
        "{line} pub fn f{i}(n: u64, total: u64) -> u64 {{
            if n == 0 {{ total }} else {{ {call} }}
        }}"
    )
}

fn references(i: usize, attribute: Attribute) -> String {
    let (line, call) = (attribute.line(), attribute.call(format!("f{i}(rest, total + *first)")));
    format!(
        "{line} pub fn f{i}(items: &[u64], total: u64) -> u64 {{
            match items {{
                [] => total + {i},
                [first, rest @ ..] => {call},
            }}
        }}"
    )
}

fn owned(i: usize, attribute: Attribute) -> String {
    let (line, call) = (attribute.line(), attribute.call(format!("f{i}(n - 1, found)")));
    format!(
        "{line} pub fn f{i}(n: u64, mut found: Vec<u64>) -> Vec<u64> {{
            if n == 0 {{
                return found;
            }}
            found.push(n + {i});
            {call}
        }}"
    )
}

fn method(i: usize, attribute: Attribute, receiver: Receiver, home: Home) -> Option<String> {
    let call = attribute.call(match (receiver, attribute, home) {
        // tailcall adds a method to the impl, and takes another receiver only as an argument.
        (_, Attribute::Tailcall, Home::Trait) => return None,
        (Receiver::Next, Attribute::Tailcall, _) => format!("Self::f{i}(next, total)"),
        (Receiver::Next, ..) => format!("next.f{i}(total)"),
        (Receiver::Own, ..) => format!("self.f{i}(total + self.value * {i})"),
    });
    let body = match receiver {
        Receiver::Own => format!("if total > 1000 {{ total }} else {{ {call} }}"),
        Receiver::Next => format!(
            "let total = total + self.value * {i};
            match &self.next {{
                None => total,
                Some(next) => {call},
            }}"
        ),
    };
    let (line, signature) = (attribute.line(), format!("fn f{i}(&self, total: u64) -> u64"));
    Some(match home {
        Home::Public => format!("impl List {{ {line} pub {signature} {{ {body} }} }}"),
        Home::Private => {
            format!("#[allow(dead_code)] impl List {{ {line} {signature} {{ {body} }} }}")
        }
        Home::Trait => format!(
            "pub trait T{i} {{ {signature}; }}
            impl T{i} for List {{ {line} {signature} {{ {body} }} }}"
        ),
    })
}
