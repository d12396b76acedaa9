/- The Knuth-Bendix order. Symbols are numbered by precedence, and `w` gives their weights. -/
namespace Rewriting
open Term

/-- A leaf weighs 1 more than `w` says. -/
def weight (w : Nat → Nat) : Term → Nat
  | var _ => 1
  | const f => w f + 1
  | node f a b => w f + weight w a + weight w b

theorem weight_pos (w t) : 0 < weight w t := by induction t <;> simp [weight] <;> omega

def lighter (w : Nat → Nat) (s t : Term) : Bool :=
  (weight w s).blt (weight w t) || (weight w s).beq (weight w t) && ((head s).blt (head t) ||
    match s, t with
    | node f a b, node g c d => f.beq g && (lighter w a c || a.same c && lighter w b d)
    | _, _ => false)

theorem lighter_iff : lighter w s t ↔ weight w s < weight w t ∨ weight w s = weight w t ∧
    (head s < head t ∨ ∃ f a b c d, s = node f a b ∧ t = node f c d ∧
      (lighter w a c ∨ a = c ∧ lighter w b d)) := by
  rw [lighter.eq_def]; cases s <;> cases t <;> simp <;> grind

theorem lighter_le (h : lighter w s t) : weight w s ≤ weight w t := by
  rcases lighter_iff.1 h with h | ⟨h, _⟩ <;> omega

theorem lighter_trans (h : lighter w s t) (k : lighter w t u) : lighter w s u := by
  induction s generalizing t u <;> rw [lighter_iff] at * <;> grind [head]

theorem lighter_total (s t) : lighter w s t ∨ s = t ∨ lighter w t s := by
  induction s generalizing t <;> cases t <;> rw [lighter_iff, lighter_iff]
  case node.node left right _ c d => have := left c; have := right d; simp [head]; grind
  all_goals simp [head]; omega

theorem lighter_acc (n) : ∀ t, weight w t < n → Acc (lighter w · ·) t := by
  induction n with
  | zero => simp
  | succ n light =>
    intro t le
    induction eq : head t using Nat.strongRecOn generalizing t with | _ h early
    have same f a b (le : weight w (node f a b) < n + 1) (eq : 3 * f + 2 = h) :
        Acc (lighter w · ·) (node f a b) := by
      have part {a b} (_ : weight w (node f a b) < n + 1) : weight w a < n ∧ weight w b < n := by
        have := weight_pos w a; have := weight_pos w b; grind [weight]
      induction light a (part le).1 generalizing b with | _ a _ left
      induction light b (part le).2 with | _ b _ right
      refine ⟨_, fun s lt => ?_⟩
      rcases lighter_iff.1 lt with _ | ⟨_, k | ⟨_, _, _, _, _, rfl, ⟨⟩, k | ⟨rfl, k⟩⟩⟩
      · exact light s (by omega)
      · exact early _ (eq ▸ k) s (by omega) rfl
      · exact left _ k _ (by omega)
      · exact right _ k (by omega)
    refine ⟨_, fun s lt => ?_⟩
    rcases lighter_iff.1 lt with _ | ⟨_, k | ⟨_, _, _, _, _, rfl, rfl, _⟩⟩
    · exact light s (by omega)
    · exact early _ (eq ▸ k) s (by omega) rfl
    · exact same _ _ _ (by omega) eq

/-- Whether each variable of one list has its own in the other, which is not below it. -/
def covered (chain : List Nat) : List Nat → List Nat → Bool
  | [], _ => true
  | x :: xs, ys => match (x :: chain).find? fun y => ys.contains y && (x.beq y || before chain x y) with
    | some y => covered chain xs (ys.erase y)
    | none => false

theorem covered_sound {m : Nat → Nat} (up : chain.Pairwise (m · ≤ m ·)) (h : covered chain xs ys) :
    (xs.map m).sum ≤ (ys.map m).sum := by
  induction xs generalizing ys with
  | nil => simp
  | cons x xs ih =>
    unfold covered at h; split at h
    next y found =>
      have ok := List.find?_some found
      simp at ok
      have := ih h
      have := ((List.perm_cons_erase ok.1).map m).sum_nat
      have := ok.2.imp_right (before_sound up)
      simp at *; grind
    next => cases h

theorem weight_map (t : Term) :
    weight w (t.map σ) = weight w t + (t.vars.map (weight w <| σ · ) |>.map (· - 1)).sum := by
  induction t with
  | var n => have := weight_pos w (σ n); simp [weight, vars]; omega
  | _ => simp [weight, vars, *] <;> omega

def surely (w : Nat → Nat) (chain : List Nat) (s t : Term) : Bool :=
  (weight w s).ble (weight w t) && covered chain s.vars t.vars &&
  ((weight w s).blt (weight w t) || match s, t with
    | var x, var y => before chain x y
    | var _, _ | _, var _ => false
    | node f a b, node g c d =>
      f.blt g || f.beq g && (surely w chain a c || a.same c && surely w chain b d)
    | s, t => (head s).blt (head t))

theorem surely_sound {σ : Subst} (up : chain.Pairwise fun x y => lighter w (σ x) (σ y))
    (h : surely w chain s t) : lighter w (s.map σ) (t.map σ) := by
  induction s generalizing t
  all_goals
    rw [surely.eq_def] at h
    simp only [Bool.and_eq_true, Bool.or_eq_true, Nat.ble_eq, Nat.blt_eq] at h
    have ⟨⟨le, cover⟩, h⟩ := h
    have := covered_sound (m := (weight w <| σ ·) |> ((· - 1) ∘ ·))
      (up.imp fun h => Nat.sub_le_sub_right (lighter_le h) 1) cover
    rcases h with h | h
    · rw [lighter_iff, weight_map, weight_map]; simp only [List.map_map] at *; omega
    cases t <;> simp at h
  · exact before_sound up h
  all_goals
    rw [lighter_iff, weight_map, weight_map]
    simp only [List.map_map, map, head] at *; grind

def knuthBendix (w : Nat → Nat) (light : w 0 = 0) : Order where
  lt := lighter w
  sure := surely w
  wf := ⟨fun t => lighter_acc _ t (Nat.lt_succ_self _)⟩
  trans := lighter_trans
  total := lighter_total
  least t := by have := weight_pos w t; rw [lighter_iff]; simp [weight, head]; omega
  left h := by have := lighter_le h; rw [lighter_iff]; simp [weight]; grind
  right h := by have := lighter_le h; rw [lighter_iff]; simp [weight]; grind
  sound := surely_sound

end Rewriting
