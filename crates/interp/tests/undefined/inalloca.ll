target triple = "i686-unknown-linux-gnu"

define void @take(ptr inalloca(i32) %area) {
  ret void
}

define i32 @main(i32 %n) {
  %bad = icmp eq i32 %n, 2
  %cell = alloca i32
  %area = alloca inalloca i32
  store i32 1, ptr %area
  call void @take(ptr inalloca(i32) %area)
  %pointer = select i1 %bad, ptr %area, ptr %cell
  store i32 2, ptr %pointer ; stops: lifetime has ended
  ret i32 0
}
