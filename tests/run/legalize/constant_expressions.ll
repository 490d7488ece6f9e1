; Constant expressions as operands: of plain instructions, of a phi with a repeated edge, and inside other constants.
; targets: x86_64 i686

@table = global [4 x i32] [i32 10, i32 20, i32 30, i32 40], align 16
@format = private constant [4 x i8] c"%d\0A\00"
declare i32 @printf(ptr, ...)

define void @show(i32 %number) noinline {
  call i32 (ptr, ...) @printf(ptr @format, i32 %number)
  ret void
}

define i32 @choose(i32 %which) noinline {
entry:
  switch i32 %which, label %other [ i32 0, label %join
                                    i32 1, label %join ]
other:
  br label %join
join:
  %address = phi i32 [ xor (i32 ptrtoint (ptr @table to i32), i32 3), %entry ], [ xor (i32 ptrtoint (ptr @table to i32), i32 3), %entry ], [ ptrtoint (ptr inttoptr (i8 -1 to ptr) to i32), %other ]
  %low = and i32 %address, 15
  ret i32 %low
}

define i32 @second({ ptr, i64 } %pair, <2 x ptr> %both) noinline {
  %base = extractvalue { ptr, i64 } %pair, 0
  %offset = extractvalue { ptr, i64 } %pair, 1
  %address = getelementptr i8, ptr %base, i64 %offset
  %first = load i32, ptr %address
  %next = getelementptr i32, <2 x ptr> %both, <2 x i8> <i8 0, i8 -1>
  %lane = extractelement <2 x ptr> %next, i32 1
  %second = load i32, ptr %lane
  %sum = add i32 %first, %second
  ret i32 %sum
}

define i32 @main() {
  call void @show(i32 trunc (i128 sub (i128 ptrtoint (ptr getelementptr (i32, ptr @table, i128 3) to i128), i128 ptrtoint (ptr @table to i128)) to i32))
  %repeated = call i32 @choose(i32 1)
  call void @show(i32 %repeated)
  %other = call i32 @choose(i32 2)
  call void @show(i32 %other)
  %sum = call i32 @second({ ptr, i64 } { ptr @table, i64 sub (i64 ptrtoint (ptr getelementptr (i8, ptr @table, i32 4) to i64), i64 ptrtoint (ptr @table to i64)) }, <2 x ptr> <ptr null, ptr getelementptr (i32, ptr @table, i32 3)>)
  call void @show(i32 %sum)
  ret i32 0
}
