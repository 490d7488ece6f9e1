; Switches on integers that are narrower or wider than a register, where only the high bits tell some values apart.
; targets: x86_64 i686

@format = private constant [10 x i8] c"%d %d %d\0A\00"
declare i32 @printf(ptr, ...)

define i32 @narrow(i3 %value, i1 %flag) noinline {
entry:
  %next = add i3 %value, 1
  switch i3 %next, label %other [ i3 0, label %zero
                                  i3 -1, label %last ]
zero:
  ret i32 1
last:
  ret i32 2
other:
  switch i1 %flag, label %unset [ i1 true, label %set ]
set:
  ret i32 3
unset:
  ret i32 4
}

define i32 @small_cases(i128 %value) noinline {
entry:
  switch i128 %value, label %other [ i128 0, label %zero
                                     i128 1, label %one
                                     i128 6, label %one ]
zero:
  ret i32 1
one:
  ret i32 2
other:
  ret i32 3
}

define i32 @large_cases(i100 %value) noinline {
entry:
  switch i100 %value, label %other [ i100 -1, label %last
                                     i100 u0x10000000000000006, label %high
                                     i100 6, label %low ]
last:
  ret i32 1
high:
  ret i32 2
low:
  ret i32 3
other:
  ret i32 4
}

define void @try(i128 %value) noinline {
  %three = trunc i128 %value to i3
  %one = trunc i128 %value to i1
  %hundred = trunc i128 %value to i100
  %a = call i32 @narrow(i3 %three, i1 %one)
  %b = call i32 @small_cases(i128 %value)
  %c = call i32 @large_cases(i100 %hundred)
  call i32 (ptr, ...) @printf(ptr @format, i32 %a, i32 %b, i32 %c)
  ret void
}

define i32 @main() {
  call void @try(i128 0)
  call void @try(i128 1)
  call void @try(i128 2)
  call void @try(i128 6)
  call void @try(i128 -1)
  call void @try(i128 u0x10000000000000006)
  call void @try(i128 u0x10000000000000000)
  ret i32 0
}
