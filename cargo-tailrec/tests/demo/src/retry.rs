pub fn retry(server: &Server, tries: u32) -> bool {
    let session = server.connect();
    if session.is_ready() || tries == 0 {
        return tries > 0;
    }
    retry(server, tries - 1)
}
