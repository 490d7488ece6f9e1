define i32 @main(i32 %n) {
  %bad = icmp eq i32 %n, 2
  %a = alloca i32 ; note
  %b = alloca i32
  %from = select i1 %bad, ptr %a, ptr %b
  %start = ptrtoint ptr %from to i64
  %end = ptrtoint ptr %b to i64
  %distance = sub i64 %end, %start
  %same = getelementptr i8, ptr %from, i64 %distance
  store i32 0, ptr %same ; stops: write outside the bounds
  ret i32 0
}
