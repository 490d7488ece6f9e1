; status: 42

define i32 @main() {
  ret i32 42
}
