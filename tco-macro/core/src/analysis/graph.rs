//! Strongly connected components.

/// For each node, one node that stands for all those that it reaches and that reach it.
pub fn components(nodes: usize, edges: impl Iterator<Item = (usize, usize)>) -> Vec<usize> {
    let (mut forward, mut backward) = (vec![Vec::new(); nodes], vec![Vec::new(); nodes]);
    for (from, to) in edges {
        forward[from].push(to);
        backward[to].push(from);
    }
    let mut seen = vec![false; nodes];
    let finished: Vec<_> =
        (0..nodes).flat_map(|root| post_order(&forward, root, &mut seen)).collect();
    let mut component = vec![0; nodes];
    seen.fill(false);
    for &root in finished.iter().rev() {
        for node in post_order(&backward, root, &mut seen) {
            component[node] = root;
        }
    }
    component
}

/// The nodes not yet `seen` that `root` reaches, each after those that it leads on to.
pub fn post_order(successors: &[Vec<usize>], root: usize, seen: &mut [bool]) -> Vec<usize> {
    let mut order = Vec::new();
    let mut path = Vec::new();
    if !std::mem::replace(&mut seen[root], true) {
        path.push((root, successors[root].iter()));
    }
    while let Some((node, rest)) = path.last_mut() {
        match rest.next() {
            Some(&next) if !std::mem::replace(&mut seen[next], true) => {
                path.push((next, successors[next].iter()))
            }
            Some(_) => {}
            None => {
                order.push(*node);
                path.pop();
            }
        }
    }
    order
}
