// Fails to compile if the package's declarations differ from its source in either direction.
import type * as declared from "../../player/index.js";
import type * as source from "../../service/web/verify/player.js";

type Same<A, B> = [A, B, keyof A, keyof B] extends [B, A, keyof B, keyof A] ? true : false;
type Holds<Checks extends true[]> = Checks;
type Public<T> = { [Name in keyof T]: T[Name] };
type Gives<Method extends keyof source.Player> = Awaited<ReturnType<source.Player[Method]>>;

export type Checks = Holds<
  [
    Same<keyof typeof declared, keyof typeof source>,
    Same<declared.PlayerOptions, ConstructorParameters<typeof source.Player>[0]>,
    Same<Public<declared.Player>, Public<source.Player>>,
    Same<declared.Terms, NonNullable<Parameters<source.Player["accept"]>[1]>>,
    Same<declared.History, Gives<"history">>,
    Same<declared.HistoryEntry, Gives<"history">["games"][number]>,
    Same<declared.RefusalCode, source.Refusal["code"]>,
    Same<typeof declared.formatAmount, typeof source.formatAmount>,
    Same<typeof declared.describeTerms, typeof source.describeTerms>,
    typeof source.describeBet extends typeof declared.describeBet ? true : false,
    Same<declared.Warning, keyof typeof source.WARNINGS>,
  ]
>;
