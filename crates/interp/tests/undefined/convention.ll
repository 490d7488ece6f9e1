define void @plain() {
  ret void
}

define fastcc void @fast() { ; note
  ret void
}

define i32 @main(i32 %n) {
  %bad = icmp eq i32 %n, 2
  %callee = select i1 %bad, ptr @fast, ptr @plain
  call void %callee() ; stops: another convention
  ret i32 0
}
