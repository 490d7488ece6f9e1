; Counts primes with the sieve of Eratosthenes.

@message = private constant [32 x i8] c"There are %d primes below %ld.\0A\00"

declare ptr @calloc(i64, i64)
declare void @free(ptr)
declare i32 @printf(ptr, ...)

; Marks every multiple of %prime from its square up to %limit.
define internal void @cross_out(ptr %sieve, i64 %prime, i64 %limit) {
entry:
  %square = mul i64 %prime, %prime
  br label %test

test:
  %multiple = phi i64 [ %square, %entry ], [ %next, %mark ]
  %inside = icmp ult i64 %multiple, %limit
  br i1 %inside, label %mark, label %done

mark:
  %cell = getelementptr inbounds i8, ptr %sieve, i64 %multiple
  store i8 1, ptr %cell
  %next = add nuw i64 %multiple, %prime
  br label %test

done:
  ret void
}

define internal i32 @count_primes(i64 %limit) {
entry:
  %sieve = call ptr @calloc(i64 %limit, i64 1)
  %count = alloca i32
  store i32 0, ptr %count
  br label %candidate

candidate:
  %number = phi i64 [ 2, %entry ], [ %next, %step ]
  %cell = getelementptr inbounds i8, ptr %sieve, i64 %number
  %mark = load i8, ptr %cell
  %is_prime = icmp eq i8 %mark, 0
  br i1 %is_prime, label %prime, label %step

prime:
  %before = load i32, ptr %count
  %after = add i32 %before, 1
  store i32 %after, ptr %count
  call void @cross_out(ptr %sieve, i64 %number, i64 %limit)
  br label %step

step:
  %next = add nuw i64 %number, 1
  %more = icmp ult i64 %next, %limit
  br i1 %more, label %candidate, label %done

done:
  call void @free(ptr %sieve)
  %total = load i32, ptr %count
  ret i32 %total
}

define i32 @main() {
  %count = call i32 @count_primes(i64 1000000)
  call i32 (ptr, ...) @printf(ptr @message, i32 %count, i64 1000000)
  ret i32 0
}
