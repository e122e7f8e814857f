mod PAN_NAME {
    extern crate std;
    use self::std::io::Write;
    use self::std::prelude::v1::*;
    use self::std::sync::atomic::{AtomicBool, AtomicI64, Ordering::Relaxed};
    use self::std::sync::OnceLock;

    const UNSEEN: AtomicBool = AtomicBool::new(false);
    static SEEN: [AtomicBool; PAN_SIZE] = [UNSEEN; PAN_SIZE];
    static LOOPS: AtomicI64 = AtomicI64::new(0);
    static TRIAL: OnceLock<(i64, i64, String)> = OnceLock::new();

    fn read() -> (i64, i64, String) {
        let setting = self::std::env::var("PAN_TRIAL").unwrap_or(String::from(PAN_DEFAULT));
        let words: Vec<&str> = setting.splitn(3, ' ').collect();
        (words[0].parse().unwrap(), words[1].parse().unwrap(), String::from(words[2]))
    }

    fn write(journal: &str, line: String) {
        let opened = self::std::fs::OpenOptions::new().append(true).create(true).open(journal);
        let _ = opened.and_then(|mut file| file.write_all((line + "\n").as_bytes()));
    }

    pub fn on(number: i64) -> bool {
        let &(active, limit, ref journal) = TRIAL.get_or_init(read);
        if number == 0 {
            let loops = LOOPS.fetch_add(1, Relaxed) + 1;
            if loops == limit {
                write(journal, String::from("overrun"));
                self::std::process::exit(1);
            }
            if active == 0 && loops >= 1024 && loops & (loops - 1) == 0 {
                write(journal, String::from("loops\t") + &loops.to_string());
            }
            return false;
        }
        if (active == 0 || active == number) && !SEEN[number as usize].swap(true, Relaxed) {
            write(journal, String::from("hit\t") + &number.to_string());
        }
        number == active
    }
}
