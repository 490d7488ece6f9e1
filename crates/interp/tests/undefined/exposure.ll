define i32 @main(i32 %n) {
  %bad = icmp eq i32 %n, 2
  %cell = alloca i32
  %address = ptrtoaddr ptr %cell to i64
  br i1 %bad, label %use, label %expose
expose:
  %exposed = ptrtoint ptr %cell to i64
  br label %use
use:
  %again = inttoptr i64 %address to ptr
  store i32 0, ptr %again ; stops: no exposed object
  ret i32 0
}
