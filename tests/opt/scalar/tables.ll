; opt: --passes tables,cleanup,simplify,dce

define i32 @holes_take_the_default(i8 %x) {
entry:
  switch i8 %x, label %join [ i8 -1, label %a
                              i8 0, label %b
                              i8 4, label %c ]
a:
  br label %join
b:
  br label %join
c:
  br label %join
join:
  %v = phi i32 [ 1000, %a ], [ 7, %b ], [ 300, %c ], [ 2, %entry ]
  ret i32 %v
}

define i32 @evenly_spaced(i32 %x) {
entry:
  switch i32 %x, label %never [ i32 1, label %a
                                i32 2, label %b
                                i32 3, label %join ]
a:
  br label %join
b:
  br label %join
never:
  unreachable
join:
  %v = phi i32 [ 10, %a ], [ 13, %b ], [ 16, %entry ]
  ret i32 %v
}
