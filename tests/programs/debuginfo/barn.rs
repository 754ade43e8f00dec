// The tests find lines by the words in the comments.
extern "C" {
    fn malloc(size: usize) -> *mut u8;
}

mod barn {
    #[inline(always)]
    pub fn grab(size: usize) -> *mut u8 { /* grab */
        unsafe { super::malloc(size) } /* grab-malloc */
    }
}

#[inline(never)]
fn fill(size: usize) { /* fill */
    unsafe { std::ptr::read_volatile(&barn::grab(size)) }; /* fill-grab */
}

fn main() {
    fill(std::env::args().count());
}
