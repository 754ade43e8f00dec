// Each kind of needless wait, in Rust. With an argument, the program follows the remedies.
use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::os::unix::net::UnixStream;
use std::sync::Mutex;
use std::thread::{scope, sleep, spawn};
use std::time::Duration;

fn answer(mut peer: impl Read + Write, thinking_ms: u64) {
    let mut message = [0; 4];
    while peer.read_exact(&mut message).is_ok() {
        sleep(Duration::from_millis(thinking_ms));
        peer.write_all(&message[3..]).unwrap();
    }
}

fn slow_server(thinking_ms: u64) -> UnixStream {
    let (near, far) = UnixStream::pair().unwrap();
    spawn(move || answer(far, thinking_ms));
    near
}

fn converse(gathers: bool, sets_nodelay: bool) -> u32 {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let mut stream = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
    spawn(move || answer(listener.accept().unwrap().0, 0));
    stream.set_nodelay(sets_nodelay).unwrap();
    let (mut reply, mut sum) = ([0], 0);
    for _ in 0..std::hint::black_box(6) { // An unrolled loop would have six call paths.
        if gathers {
            stream.write_all(b"abcd").unwrap();
        } else {
            stream.write_all(b"ab").unwrap();
            stream.write_all(b"cd").unwrap(); // delayed-send
        }
        stream.read_exact(&mut reply).unwrap();
        sum += u32::from(reply[0]);
    }
    sum
}

fn await_replies(is_mended: bool) -> u32 {
    let mut server = slow_server(10);
    server.set_nonblocking(!is_mended).unwrap();
    let (mut reply, mut sum) = ([0], 0);
    for _ in 0..8 {
        server.write_all(b"abcd").unwrap();
        while server.read(&mut reply).is_err() {
            sleep(Duration::from_millis(60)); // polling-sleep
        }
        sum += u32::from(reply[0]);
    }
    sum
}

fn fetch(total: &Mutex<u32>, is_mended: bool) {
    let mut server = slow_server(40);
    let mut reply = [0];
    for _ in 0..4 {
        let mut guard = Some(total.lock().unwrap());
        if is_mended {
            drop(guard.take());
        }
        server.write_all(b"abcd").unwrap();
        server.read_exact(&mut reply).unwrap(); // held-lock
        *guard.unwrap_or_else(|| total.lock().unwrap()) += u32::from(reply[0]);
    }
}

fn main() {
    let is_mended = std::env::args().len() > 1;
    let sums = [converse(is_mended, false), converse(false, is_mended)];
    let replies = await_replies(is_mended);
    let total = Mutex::new(0);
    scope(|threads| {
        for _ in 0..3 {
            threads.spawn(|| fetch(&total, is_mended));
        }
    });
    println!("{sums:?} {replies} {}", total.lock().unwrap());
}
