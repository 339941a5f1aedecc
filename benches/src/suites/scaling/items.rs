//! Items that are large in one way.

/// Writes an item of a given size, without the attribute.
type Dimension = fn(usize) -> String;

pub const DIMENSIONS: [(&str, Dimension); 6] = [
    ("statements", statements),
    ("locals", locals),
    ("owned-locals", owned_locals),
    ("match-arms", match_arms),
    ("self-calls", self_calls),
    ("cycle-members", cycle_members),
];

fn statements(size: usize) -> String {
    function(&lines(size, |i| format!("total ^= n + {i};")))
}

fn locals(size: usize) -> String {
    let chain = lines(size, |i| format!("let x{} = x{i} ^ n.rotate_left({i});", i + 1));
    function(&format!("let x0 = total;\n{chain}total ^= x{size};"))
}

/// Only the compiler can tell that `into_bytes` consumes each one.
fn owned_locals(size: usize) -> String {
    function(&lines(size, |i| {
        format!("let x{i} = n.to_string(); total ^= x{i}.into_bytes().len() as u64;")
    }))
}

fn match_arms(size: usize) -> String {
    let arms = lines(size, |i| format!("{i} => total ^= n + {i},"));
    function(&format!("match n {{\n{arms}_ => {{}}\n}}"))
}

fn self_calls(size: usize) -> String {
    function(&lines(size, |i| format!("if total == {i} {{ return f(n - 1, total ^ n); }}")))
}

/// A ring with a second edge from each member, so that it is no simple chain.
fn cycle_members(size: usize) -> String {
    let members = lines(size, |i| {
        let (next, far) = ((i + 1) % size, (i * 7 + 3) % size);
        format!(
            "pub fn f{i}(n: u64, total: u64) -> u64 {{
                match n {{
                    0 => total,
                    1..100 => f{next}(n - 1, total ^ {i}),
                    _ => f{far}(n / 2, total),
                }}
            }}"
        )
    });
    format!("pub mod machine {{\n{members}}}")
}

fn function(body: &str) -> String {
    format!(
        "pub fn f(n: u64, mut total: u64) -> u64 {{
            total ^= n;
            {body}
            if n == 0 {{ total }} else {{ f(n - 1, total) }}
        }}"
    )
}

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|i| line(i) + "\n").collect()
}
