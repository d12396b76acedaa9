/- On a finite carrier, a map with an inverse on one side has the same inverse on the other. -/
namespace Finite

theorem escapes {G : Type} (s : Nat → G) (distinct : ∀ m n, s m = s n → m = n) (all : List G) :
    ∃ k, ∀ n, k < n → s n ∉ all := by
  induction all with
  | nil => simp
  | cons a _ ih =>
    have ⟨k, out⟩ := ih
    by_cases met : ∃ m, s m = a
    · have ⟨m, _⟩ := met
      exact ⟨k + m, fun n _ => by have := distinct m n; have := out n; grind⟩
    · exact ⟨k, by grind⟩

theorem invert {G : Type} (finite : ∃ all : List G, ∀ x, x ∈ all) (outer inner : G → G)
    (undoes : ∀ x, outer (inner x) = x) (x : G) : inner (outer x) = x :=
  Classical.byContradiction fun missed => by
    have ⟨all, has⟩ := finite
    let s (n : Nat) : G := Nat.rec x (fun _ => inner) n
    have back n : outer (s (n + 1)) = s n := undoes _
    have start n (h : s (n + 1) = x) : False := missed (h ▸ congrArg inner (back n))
    have distinct m : ∀ n, s m = s n → m = n := by
      induction m with
      | zero => exact fun | 0, _ => rfl | n + 1, h => (start n h.symm).elim
      | succ m ih => exact fun
        | 0, h => (start m h).elim
        | n + 1, h => congrArg (· + 1) (ih n (by rw [← back m, h, back]))
    have ⟨k, out⟩ := escapes s distinct all
    exact out (k + 1) k.lt_succ_self (has _)

end Finite
