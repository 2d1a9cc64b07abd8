/** Generated from the Python types by `npm run wire`. Change those, not this. */

export interface Wire {
  commands: Commands;
  questions: Questions;
  view: View;
  explorer: ExplorerView;
  invitations: InvitationsView;
  campaigns: CampaignsView;
}
export interface Commands {
  add_condition: {
    args: AddConditionArgs;
    result: null;
  };
  ease: {
    args: EaseArgs;
    result: null;
  };
  mend: {
    args: MendArgs;
    result: null;
  };
  offset: {
    args: OffsetArgs;
    result: null;
  };
  rest: {
    args: RestArgs;
    result: null;
  };
  end_story: {
    args: EndStoryArgs;
    result: null;
  };
  add: {
    args: AddArgs;
    result: number[];
  };
  remove: {
    args: RemoveArgs;
    result: null;
  };
  rename: {
    args: RenameArgs;
    result: null;
  };
  set_standing: {
    args: SetStandingArgs;
    result: null;
  };
  set_portrait: {
    args: SetPortraitArgs;
    result: null;
  };
  add_handout: {
    args: AddHandoutArgs;
    result: number;
  };
  edit_handout: {
    args: EditHandoutArgs;
    result: null;
  };
  remove_handout: {
    args: RemoveHandoutArgs;
    result: null;
  };
  show_handout: {
    args: ShowHandoutArgs;
    result: null;
  };
  put_away: {
    args: PutAwayArgs;
    result: null;
  };
  take_back: {
    args: TakeBackArgs;
    result: null;
  };
  frame_contest: {
    args: FrameContestArgs;
    result: null;
  };
  enter: {
    args: EnterArgs;
    result: null;
  };
  enter_party: {
    args: EnterPartyArgs;
    result: null;
  };
  leave: {
    args: LeaveArgs;
    result: null;
  };
  choose_ability: {
    args: ChooseAbilityArgs;
    result: null;
  };
  adjust: {
    args: AdjustArgs;
    result: null;
  };
  new_contest: {
    args: NewContestArgs;
    result: number;
  };
  put_on_table: {
    args: PutOnTableArgs;
    result: null;
  };
  begin: {
    args: BeginArgs;
    result: null;
  };
  move: {
    args: MoveArgs;
    result: null;
  };
  move_all: {
    args: MoveAllArgs;
    result: null;
  };
  attempt: {
    args: AttemptArgs;
    result: number;
  };
  shift_resource: {
    args: ShiftResourceArgs;
    result: null;
  };
  roll_augment: {
    args: RollAugmentArgs;
    result: number;
  };
  add_ability: {
    args: AddAbilityArgs;
    result: null;
  };
  add_follower: {
    args: AddFollowerArgs;
    result: null;
  };
  rename_follower: {
    args: RenameFollowerArgs;
    result: null;
  };
  edit_ability: {
    args: EditAbilityArgs;
    result: null;
  };
  remove_ability: {
    args: RemoveAbilityArgs;
    result: null;
  };
  check: {
    args: CheckArgs;
    result: null;
  };
  clear_boxes: {
    args: ClearBoxesArgs;
    result: null;
  };
  award: {
    args: AwardArgs;
    result: null;
  };
  edit_plot: {
    args: EditPlotArgs;
    result: null;
  };
  buy: {
    args: BuyArgs;
    result: null;
  };
  raise_ability: {
    args: RaiseAbilityArgs;
    result: null;
  };
  describe: {
    args: DescribeArgs;
    result: null;
  };
  keep_secrets: {
    args: KeepSecretsArgs;
    result: null;
  };
  set_title: {
    args: SetTitleArgs;
    result: null;
  };
  set_rules: {
    args: SetRulesArgs;
    result: null;
  };
  take_up_rules: {
    args: TakeUpRulesArgs;
    result: null;
  };
  refresh_points: {
    args: RefreshPointsArgs;
    result: null;
  };
  end_session: {
    args: EndSessionArgs;
    result: null;
  };
  bring_back: {
    args: BringBackArgs;
    result: null;
  };
  award_xp: {
    args: AwardXpArgs;
    result: null;
  };
  give_advance: {
    args: GiveAdvanceArgs;
    result: null;
  };
  advance: {
    args: AdvanceArgs;
    result: null;
  };
  note: {
    args: NoteArgs;
    result: number;
  };
  edit_note: {
    args: EditNoteArgs;
    result: null;
  };
  learn: {
    args: LearnArgs;
    result: boolean;
  };
  name_learner: {
    args: NameLearnerArgs;
    result: null;
  };
  take_in_learners: {
    args: TakeInLearnersArgs;
    result: null;
  };
  clear_progress: {
    args: ClearProgressArgs;
    result: null;
  };
  hear_coach: {
    args: HearCoachArgs;
    result: null;
  };
  set_coaching: {
    args: SetCoachingArgs;
    result: null;
  };
  propose_contest: {
    args: ProposeContestArgs;
    result: number;
  };
  propose_attempt: {
    args: ProposeAttemptArgs;
    result: number;
  };
  ask_to_advance: {
    args: AskToAdvanceArgs;
    result: number;
  };
  ask_to_edit_plot: {
    args: AskToEditPlotArgs;
    result: number;
  };
  ask_to_buy: {
    args: AskToBuyArgs;
    result: number;
  };
  ask_to_raise: {
    args: AskToRaiseArgs;
    result: number;
  };
  offer_augment: {
    args: OfferAugmentArgs;
    result: number;
  };
  submit_character: {
    args: SubmitCharacterArgs;
    result: number;
  };
  withdraw_request: {
    args: WithdrawRequestArgs;
    result: null;
  };
  dismiss: {
    args: DismissArgs;
    result: null;
  };
  grant_request: {
    args: GrantRequestArgs;
    result: null;
  };
  add_scene: {
    args: AddSceneArgs;
    result: number;
  };
  edit_scene: {
    args: EditSceneArgs;
    result: null;
  };
  move_scene: {
    args: MoveSceneArgs;
    result: null;
  };
  remove_scene: {
    args: RemoveSceneArgs;
    result: null;
  };
  start_scene: {
    args: StartSceneArgs;
    result: number | null;
  };
  end_scene: {
    args: EndSceneArgs;
    result: null;
  };
  declare: {
    args: DeclareArgs;
    result: null;
  };
  abandon: {
    args: AbandonArgs;
    result: null;
  };
  settle: {
    args: SettleArgs;
    result: null;
  };
  include_opposition: {
    args: IncludeOppositionArgs;
    result: null;
  };
  reveal: {
    args: RevealArgs;
    result: null;
  };
  show_odds: {
    args: ShowOddsArgs;
    result: null;
  };
  estimate_uses: {
    args: EstimateUsesArgs;
    result: null;
  };
  write_in: {
    args: WriteInArgs;
    result: null;
  };
  add_to_scene: {
    args: AddToSceneArgs;
    result: number | null;
  };
  edit_contest: {
    args: EditContestArgs;
    result: null;
  };
  read_aloud: {
    args: ReadAloudArgs;
    result: null;
  };
  make_harder: {
    args: MakeHarderArgs;
    result: null;
  };
  undo: {
    args: UndoArgs;
    result: string;
  };
  redo: {
    args: RedoArgs;
    result: string;
  };
  set_value: {
    args: SetValueArgs;
    result: null;
  };
  prepare: {
    args: PrepareArgs;
    /**
     * @minItems 2
     * @maxItems 2
     */
    result: [string, number];
  };
  restore: {
    args: RestoreArgs;
    result: null;
  };
}
export interface AddConditionArgs {
  who: number | string;
  condition: Condition;
}
/**
 * A lasting hurt or benefit, offered as a modifier in later contests.
 */
export interface Condition {
  name: string;
  modifier?: number;
  percent?: number;
  bump_down?: boolean;
  once?: boolean;
  bears_on?: string[];
  lapses?: "" | "session" | "rest" | "defeat" | "healing" | "never";
}
export interface EaseArgs {
  condition: string;
  who?: number | string | null;
  clear?: boolean;
}
export interface MendArgs {
  who: number | string;
  what: string;
}
export interface OffsetArgs {
  who: number | string;
  benefit: string;
  consequence: string;
  cancel?: boolean;
}
export interface RestArgs {}
export interface EndStoryArgs {}
export interface AddArgs {
  members: Arrival[];
  if_present?:
    | ("refuse" | "replace" | "update" | "keep_both" | "skip")
    | ("refuse" | "replace" | "update" | "keep_both" | "skip")[];
}
/**
 * Unless `hidden` or with a `standing`, a newcomer is a hero and anyone replaced keeps theirs.
 */
export interface Arrival {
  character: Character;
  hidden?: boolean;
  standing?: ("hero" | "known" | "hidden" | "community" | "retired") | null;
  unnamed?: boolean;
  portrait?: string;
}
/**
 * One sheet, which serves every kind of contest.
 *
 * >>> smith = Character("Brannoc", (Ability("Smith", 25), Ability("Shoeing", keyword="Smith", bonus=5)))
 * >>> smith["shoeing"].rating
 * 30
 */
export interface Character {
  name: string;
  abilities?: Ability[];
  hero_points?: number | null;
  description?: string;
  notes?: string;
  secrets?: string;
  conditions?: Condition[];
  downgraded?: ("physical" | "mental" | "social")[];
  out_of_play?: boolean;
  xp?: number;
  career?: Career;
  resolve?: number | null;
  resolve_limit?: number;
}
/**
 * One line of a sheet.
 *
 * >>> Ability("Haggle", "5W", "social").rating
 * 25
 */
export interface Ability {
  name: string;
  rating?: number | null;
  category?: ("physical" | "mental" | "social") | null;
  is_keyword?: boolean;
  keyword?: string | null;
  bonus?: number | null;
  flaw?: boolean;
  follower?: string | null;
  checked?: boolean;
  note?: string;
  shift?: number;
  section?: string;
  key?: number;
}
/**
 * How a hero has grown in a campaign of advances.
 */
export interface Career {
  advances?: string[];
  xp_spent?: number;
  milestones?: number;
  /**
   * @minItems 2
   * @maxItems 2
   */
  banked?: [number, number];
  taught_by?: (number | string)[];
  held_back?: number;
}
export interface RemoveArgs {
  who: number | string;
}
export interface RenameArgs {
  who: number | string;
  name: string;
}
export interface SetStandingArgs {
  who: number | string;
  standing: "hero" | "known" | "hidden" | "community" | "retired";
}
export interface SetPortraitArgs {
  who: number | string;
  picture: string;
}
export interface AddHandoutArgs {
  title?: string;
  text?: string;
  picture?: string;
}
export interface EditHandoutArgs {
  handout: number;
  title?: string | null;
  text?: string | null;
  picture?: string | null;
  was?: string | null;
}
export interface RemoveHandoutArgs {
  handout: number;
}
export interface ShowHandoutArgs {
  handout: number;
  to?: number | string | null;
}
export interface PutAwayArgs {
  handout?: number | null;
}
export interface TakeBackArgs {
  handout: number;
  namesakes?: boolean;
}
export interface FrameContestArgs {
  bout?: number | null;
  scene?: number | null;
  kind?: string | null;
  goal?: string | null;
  category?: ("physical" | "mental" | "social") | "" | null;
  instigator?: ("first" | "second" | "both") | null;
  assured?: boolean | null;
  was?: string | null;
  climax?: boolean | null;
}
export interface EnterArgs {
  who: string | number | [string, number | string] | ByKey;
  side: 0 | 1;
  bout?: number | null;
  scene?: number | null;
}
export interface ByKey {
  key: number;
}
export interface EnterPartyArgs {
  bout?: number | null;
  scene?: number | null;
}
export interface LeaveArgs {
  who: number | string;
  bout?: number | null;
  scene?: number | null;
}
export interface ChooseAbilityArgs {
  who: number | string;
  ability: number | string;
  bout?: number | null;
  scene?: number | null;
}
export interface AdjustArgs {
  who: number | string;
  bout?: number | null;
  scene?: number | null;
  name?: string | null;
  appropriate?: boolean | null;
  modifier?: number | null;
  augments?: Augment[] | null;
  conditions?: string[] | null;
  resistance?: number | string | null;
  abilities?: number | null;
  hero_points?: number | null;
  stretch?: number | null;
  situation?: number | null;
  count?: number | null;
  uses?: number | "" | null;
  resolve?: number | null;
}
/**
 * Help from another ability. A `strong` one is worth twice as much.
 *
 * A flaw counts against its side, and so does any ability that `hinders`.
 */
export interface Augment {
  owner: number | string;
  ability: number | string;
  strong?: boolean;
  hinders?: boolean;
  instead?: boolean;
  rolled_in?: number;
  amount?: number | null;
  said?: string;
}
export interface NewContestArgs {
  kind?: string | null;
  first?: (string | number | [string, number | string] | ByKey)[] | null;
  second?: (string | number | [string, number | string] | ByKey)[] | null;
  goal?: string;
  category?: ("physical" | "mental" | "social") | null;
  instigator?: ("first" | "second" | "both") | null;
  resume?: boolean;
  leading?: [number | string, number | string] | null;
}
export interface PutOnTableArgs {
  bout: number | null;
}
export interface BeginArgs {
  bout: number;
}
export interface MoveArgs {
  bout: number;
  verb?: string;
  by?: string | null;
  choice?: string;
  pairing?: number | null;
  id?: string;
  faces?:
    | {
        [k: string]: number;
      }
    | (number | null)[]
    | null;
  amount?: number | null;
  text?: string;
  revision?: number | null;
  ability?: number | string;
  ruling?: string;
}
export interface MoveAllArgs {
  bout: number;
  verb: "roll" | "pass";
  revision?: number | null;
  faces?: (number | null)[] | null;
}
export interface AttemptArgs {
  deed: "recovery" | "hindrance" | "resist" | "draw" | "bolster";
  who: number | string;
  what: number | string;
  at?: number | string | null;
  ability?: number | string;
}
export interface ShiftResourceArgs {
  who: number | string;
  resource: number | string;
  change?: number | null;
}
export interface RollAugmentArgs {
  bout: number;
  who: number | string;
  owner: number | string;
  ability: number | string;
}
export interface AddAbilityArgs {
  who: number | string;
  name: string;
  rating?: string;
  category?: ("physical" | "mental" | "social") | null;
  follower?: string;
  keyword?: number | string;
  section?: string;
}
export interface AddFollowerArgs {
  who: number | string;
  name: string;
  abilities: [string, string][];
}
export interface RenameFollowerArgs {
  who: number | string;
  follower: string;
  name: string;
}
export interface EditAbilityArgs {
  who: number | string;
  ability: number | string;
  name?: string | null;
  rating?: string | null;
  category?: ("physical" | "mental" | "social") | "" | null;
  keyword?: number | string | null;
  follower?: string | null;
  flaw?: boolean | null;
  note?: string | null;
  section?: string | null;
}
export interface RemoveAbilityArgs {
  who: number | string;
  ability: number | string;
}
export interface CheckArgs {
  who: number | string;
  ability: number | string;
  checked?: boolean;
}
export interface ClearBoxesArgs {
  who: number | string;
}
export interface AwardArgs {
  who: number | string;
  points: number;
}
export interface EditPlotArgs {
  who: number | string;
  fact: string;
  cost?: number;
}
export interface BuyArgs {
  who: number | string;
  name: string;
  category?: ("physical" | "mental" | "social") | null;
}
export interface RaiseAbilityArgs {
  who: number | string;
  ability: number | string;
  by?: number;
  revision?: number | null;
}
export interface DescribeArgs {
  who: number | string;
  description?: string | null;
  notes?: string | null;
  was?: string | null;
}
export interface KeepSecretsArgs {
  who: number | string;
  secrets: string;
  was?: string | null;
}
export interface SetTitleArgs {
  title: string;
}
export interface SetRulesArgs {
  preset?: string | null;
  changes?: {
    [k: string]: unknown;
  } | null;
}
export interface TakeUpRulesArgs {
  name: string;
  data: string;
}
export interface RefreshPointsArgs {}
export interface EndSessionArgs {
  points?: number | null;
  session?: number | null;
  keep?: [number | string, string][];
}
export interface BringBackArgs {
  number: number;
}
export interface AwardXpArgs {
  who: number | string;
  points?: number;
  ability?: number | string | null;
}
export interface GiveAdvanceArgs {
  who?: number | string | null;
}
export interface AdvanceArgs {
  who: number | string;
  advance: Advance;
}
/**
 * Two picks and an optional free flaw, or no picks to spend banked points. Unspent points are banked.
 */
export interface Advance {
  picks?: Improvement[];
  raises?: [number | string, number][];
  flaw?: string;
}
/**
 * One of an advance's two picks.
 *
 * "abilities" gives 10 points for standalone abilities, and "keywords" 5 for keywords. "breakout" adds 5 to
 * one. "new_breakout" goes under a keyword, "new_ability" stands alone, and "new_keyword" makes an ability a
 * keyword over a new breakout. "drop_flaw" removes a flaw, and "turn_flaw" makes it an ability. "replace"
 * gives a lost supporting character's rating to a new one.
 */
export interface Improvement {
  kind:
    | "abilities"
    | "keywords"
    | "breakout"
    | "new_breakout"
    | "new_ability"
    | "new_keyword"
    | "drop_flaw"
    | "turn_flaw"
    | "replace";
  ability?: number | string;
  name?: string;
}
export interface NoteArgs {
  text: string;
  secret?: boolean;
  to?: string;
  bout?: number;
}
export interface EditNoteArgs {
  note: number;
  text?: string | null;
  secret?: boolean | null;
  was?: string | null;
}
export interface LearnArgs {
  lesson: string;
  screen: number;
  answer?: [number, boolean] | null;
  last?: boolean;
  device?: string;
}
export interface NameLearnerArgs {
  name: string;
  device: string;
}
export interface TakeInLearnersArgs {
  /**
   * @maxItems 500
   */
  learners: Learner[];
}
/**
 * A hero's player, or else a `guest`: the Narrator, the shared screen, or a club's device by its id.
 */
export interface Learner {
  member?: number;
  guest?: string;
  name?: string;
  lessons?: {
    [k: string]: Learnt;
  };
  told?: string[];
  coached?: boolean;
}
/**
 * One person's way through one lesson, with their first answer to each question by its id.
 */
export interface Learnt {
  reached?: number;
  finished?: boolean;
  answers?: {
    [k: string]: boolean;
  };
}
export interface ClearProgressArgs {
  learner?: number | null;
}
export interface HearCoachArgs {
  heard?: string[];
  more?: boolean | null;
}
export interface SetCoachingArgs {
  on: boolean;
}
export interface ProposeContestArgs {
  who: number | string;
  kind?: string | null;
  goal?: string;
  ability?: number | string;
  against?: string;
}
export interface ProposeAttemptArgs {
  deed: "recovery" | "hindrance" | "resist" | "draw" | "bolster";
  who: number | string;
  what: number | string;
  at?: number | string | null;
  ability?: number | string;
}
export interface AskToAdvanceArgs {
  who: number | string;
  advance: Advance;
}
export interface AskToEditPlotArgs {
  who: number | string;
  fact: string;
  cost?: number;
}
export interface AskToBuyArgs {
  who: number | string;
  name: string;
  category?: ("physical" | "mental" | "social") | null;
}
export interface AskToRaiseArgs {
  who: number | string;
  ability: number | string;
  by?: number;
}
export interface OfferAugmentArgs {
  bout: number;
  who: number | string;
  ability: number | string;
  to?: number | string;
  text?: string;
}
export interface SubmitCharacterArgs {
  who: number | string;
  character: Character;
}
export interface WithdrawRequestArgs {
  request: number;
  reason?: string;
}
export interface DismissArgs {
  notice: string;
}
export interface GrantRequestArgs {
  request: number;
  augment?: "plain" | "doubled" | "rolled";
}
export interface AddSceneArgs {
  title: string;
}
export interface EditSceneArgs {
  scene: number;
  title?: string | null;
  notes?: string | null;
  text?: string | null;
  present?: (number | string)[] | null;
  handouts?: number[] | null;
  played?: boolean | null;
  contest?: boolean | null;
  opens_with?: number | null;
  was?: string | null;
}
export interface MoveSceneArgs {
  scene: number;
  to: number;
}
export interface RemoveSceneArgs {
  scene: number;
}
export interface StartSceneArgs {
  scene: number;
  hero?: number | string | (number | string)[] | null;
  contest?: number | null;
  revision?: number | null;
  heading?: number;
  quietly?: boolean;
}
export interface EndSceneArgs {}
export interface DeclareArgs {
  bout: number;
  outcome: string;
}
export interface AbandonArgs {
  bout: number;
}
export interface SettleArgs {
  bout: number;
  consequences?: Consequence[] | null;
  revision?: number | null;
}
/**
 * A change to one sheet that a contest proposes, as in `Contest.consequences`.
 */
export interface Consequence {
  who?: string;
  reason?: string;
  category?: ("physical" | "mental" | "social") | null;
  check?: (number | string)[] | null;
  downgrade?: boolean;
  condition?: Condition | null;
  out_of_play?: boolean;
  mend?: string;
  xp?: (number | string)[];
  resource?: [string, number] | null;
  key?: number;
  points?: number;
  resolve?: number;
}
export interface IncludeOppositionArgs {
  bout: number;
}
export interface RevealArgs {
  bout: number;
}
export interface ShowOddsArgs {
  bout: number;
  shown?: boolean;
}
export interface EstimateUsesArgs {
  bout: number;
  uses: [number, number] | null;
}
export interface WriteInArgs {
  scene: number;
  line: number;
  text?: string;
  was?: string;
  kind?: "text" | "box" | "note";
}
export interface AddToSceneArgs {
  scene: number;
  line: number;
  picture?: string | null;
}
export interface EditContestArgs {
  contest: number;
  label?: ("Victory" | "Defeat" | "Suitable" | "Optional") | null;
  text?: string;
  was?: string | null;
}
export interface ReadAloudArgs {
  scene?: number;
  id?: string;
  text?: string;
  to?: number | string | null;
}
export interface MakeHarderArgs {
  scene: number;
  harder: number;
}
export interface UndoArgs {
  id?: number | null;
  exact?: boolean;
}
export interface RedoArgs {
  id?: number | null;
  exact?: boolean;
}
export interface SetValueArgs {
  name: string;
  value: unknown;
  players?: ("see" | "set") | "as before" | null;
}
export interface PrepareArgs {
  choices: Choices;
}
/**
 * `updates` is an adventure's key, -1 for a new one, or None to go by its title.
 */
export interface Choices {
  upload: string;
  encoding?: string;
  updates?: number | null;
  /**
   * @maxItems 10000
   */
  same?: string[];
  /**
   * @maxItems 10000
   */
  take?: string[];
  /**
   * @maxItems 10000
   */
  keep?: string[];
}
export interface RestoreArgs {
  exported: string;
}
export interface Questions {
  upload_adventure: {
    args: UploadAdventureArgs;
    result: boolean;
  };
  preview_adventure: {
    args: PreviewAdventureArgs;
    result: PreviewView | string;
  };
  outlines: {
    args: OutlinesArgs;
    result: OutlineView[];
  };
  page: {
    args: PageArgs;
    result: PageView | null;
  };
  roll_on_table: {
    args: RollOnTableArgs;
    /**
     * @minItems 2
     * @maxItems 2
     */
    result: [number, number | null];
  };
  check_draft: {
    args: CheckDraftArgs;
    result: CheckedDraft;
  };
  as_players_see: {
    args: AsPlayersSeeArgs;
    result: SheetView | null;
  };
  check_arrivals: {
    args: CheckArrivalsArgs;
    result: CheckedArrival[];
  };
  cast_names: {
    args: CastNamesArgs;
    result: string[];
  };
  search: {
    args: SearchArgs;
    result: Hit[];
  };
  earlier: {
    args: EarlierArgs;
    result: EarlierView[];
  };
  earlier_picture: {
    args: EarlierPictureArgs;
    result: string | null;
  };
  chronicle: {
    args: ChronicleArgs;
    result: LineView[];
  };
  recap: {
    args: RecapArgs;
    result: RecapView;
  };
  handouts: {
    args: HandoutsArgs;
    result: HandoutView[];
  };
  picture: {
    args: PictureArgs;
    result: string | null;
  };
  opposition: {
    args: OppositionArgs;
    result: OtherView[];
  };
  others: {
    args: OthersArgs;
    result: SheetView[];
  };
  portrait: {
    args: PortraitArgs;
    result: string | null;
  };
  odds: {
    args: OddsArgs;
    result: ForecastView | null;
  };
  plan: {
    args: PlanArgs;
    result: PlanView;
  };
  augments: {
    args: AugmentsArgs;
    result: AugmentOffer[];
  };
  help_for: {
    args: HelpForArgs;
    result: [number | string, string, number][];
  };
  export: {
    args: ExportArgs;
    result: ExportedFile;
  };
  rules_file: {
    args: RulesFileArgs;
    result: string;
  };
  read_pasted: {
    args: ReadPastedArgs;
    result: ReadingView;
  };
  read_upload: {
    args: ReadUploadArgs;
    result: ReadingView;
  };
  pdf_pages: {
    args: PdfPagesArgs;
    result: PagesView;
  };
  rehearse: {
    args: RehearseArgs;
    result: RehearsalView;
  };
  opposition_for: {
    args: OppositionForArgs;
    result: AdviceView | null;
  };
  scene_odds: {
    args: SceneOddsArgs;
    result: SceneOddsView | null;
  };
  open_sheets: {
    args: OpenSheetsArgs;
    result: null;
  };
  rule: {
    args: RuleArgs;
    result: RuleView;
  };
  voila_links: {
    args: VoilaLinksArgs;
    result: [string, string][];
  };
  upload: {
    args: UploadArgs;
    result: string;
  };
  "learn.course": {
    args: LearnCourseArgs;
    result: CourseView;
  };
  "learn.code": {
    args: LearnCodeArgs;
    result: string;
  };
  "learn.read_codes": {
    args: LearnReadCodesArgs;
    result: Learner[];
  };
  "learn.club": {
    args: LearnClubArgs;
    result: ClubView;
  };
  "learn.lesson": {
    args: LearnLessonArgs;
    result: ScreenView;
  };
  "learn.plan": {
    args: LearnPlanArgs;
    result: PlanView;
  };
  "learn.practice": {
    args: LearnPracticeArgs;
    result: PracticeView;
  };
  "learn.quiz": {
    args: LearnQuizArgs;
    result: ScreenView;
  };
  "learn.roll_d20s": {
    args: LearnRollD20SArgs;
    result: TrialsView;
  };
  "learn.toss_coins": {
    args: LearnTossCoinsArgs;
    result: TrialsView;
  };
  "learn.rule": {
    args: LearnRuleArgs;
    result: RuleView;
  };
  "learn.summary": {
    args: LearnSummaryArgs;
    result: SummaryView;
  };
}
export interface UploadAdventureArgs {
  upload: string;
  name: string;
  at: number;
  part: string;
}
export interface PreviewAdventureArgs {
  choices: Choices;
}
export interface PreviewView {
  title: string;
  updates: number;
  adventures: [number, string][];
  namesakes: string[];
  scenes: number;
  contests: number;
  guessed: boolean;
  added: string[];
  changed: string[];
  conflicts: [string, string, string, string][];
  left: string[];
  doubts: string[];
  public: PublicView[];
}
export interface PublicView {
  when: "now" | "scene";
  title: string;
  html: string;
  pictures: string[];
  also: string[];
}
export interface OutlinesArgs {}
export interface OutlineView {
  key: number;
  title: string;
  finished: boolean;
  headings: HeadingView[];
  html: string;
}
export interface HeadingView {
  key: number;
  title: string;
  number: string;
  level: number;
  kind: string;
  contests?: boolean;
  stage?: string;
}
export interface PageArgs {
  scene: number;
}
export interface PageView {
  adventure: number;
  sections: SectionView[];
  present: number[];
  faces: FaceView[];
  handouts: HandoutView[];
  opens_with: number;
  /**
   * @minItems 2
   * @maxItems 2
   */
  place: [number, number];
  onward: NextView[];
  /**
   * @minItems 2
   * @maxItems 2
   */
  neighbours: [HeadingView | null, HeadingView | null];
}
export interface SectionView {
  key: number;
  revision: number;
  kind: string;
  title: string;
  text: string;
  lines: number;
  played: boolean;
  describes: number;
  blocks: BlockView[];
  doubts: string[];
}
export interface BlockView {
  id: string;
  html: string;
  told?: string;
  aside?: string;
  pictures?: number[];
  pictures_aside?: number[];
  shown?: string[];
  kind: "heading" | "box" | "callout" | "note" | "field" | "dice" | "contest" | "rule";
  start: number;
  end: number;
  source: string;
  level?: number;
  title?: string;
  opening?: boolean;
  doubts?: string[];
  contest?: PlannedView;
  dice?: DiceView;
}
export interface PlannedView {
  id: number;
  number: number;
  frame: FrameView;
  party: FrameView;
  hindrance: string;
  marks: string[];
  suitable: string;
  endings: EndingView[];
  bout: number | null;
  ended: string | null;
}
export interface FrameView {
  kind: string;
  title: string;
  goal: string;
  category: ("physical" | "mental" | "social") | null;
  instigator: "first" | "second" | "both";
  waiting_for: string[];
  awaited: boolean;
  entries: EntryView[];
  outcomes?: OutcomeView[];
  problem?: string;
  many?: boolean;
  assured?: boolean;
  climax?: boolean;
  deed?:
    "assist" | "parting" | "disengage" | "recovery" | "hindrance" | "resist" | "draw" | "bolster" | "augment";
  suggested?: [string, string] | null;
}
export interface EntryView {
  key: number;
  name: string;
  side: 0 | 1;
  hero: boolean;
  ability: string;
  rating?: RatingView;
  parts?: [string, number][];
  chosen: boolean;
  choices?: ChoicesView;
  coins?: number;
  earns_coin?: string;
}
export interface RatingView {
  total: number;
  written: string;
}
/**
 * The Narrator's choices for one entry.
 */
export interface ChoicesView {
  appropriate: boolean;
  downgraded: boolean;
  modifier: number;
  stretch: number;
  situation: number;
  augments: AugmentView[];
  conditions: string[];
  resistance: RatingView | null;
  total: RatingView | null;
  difficulty: string;
  abilities: number;
  hero_points: number;
  count: number;
  uses: number | null;
  resolve: number;
}
export interface AugmentView {
  owner: number | string;
  ability: number | string;
  strong: boolean;
  hinders: boolean;
  instead: boolean;
  rolled_in: number;
  said: string;
  may_be: "" | "rolled" | "the ability";
  words: string;
}
export interface OutcomeView {
  name: string;
  rank: number;
  headline: string;
}
export interface EndingView {
  way: string;
  source: string;
  words: WordsView;
  exits: NextView[];
}
/**
 * `html` is the Narrator's, with links. `told` is what players would get, and `shown` who has.
 */
export interface WordsView {
  id: string;
  html: string;
  told?: string;
  aside?: string;
  pictures?: number[];
  pictures_aside?: number[];
  shown?: string[];
}
/**
 * A scene that a tap starts, with all that players then read.
 */
export interface NextView {
  key: number;
  title: string;
  html: string;
}
export interface DiceView {
  headings: string[];
  rows: [string, WordsView[]][];
}
/**
 * What the table sees of anyone who is not hidden.
 */
export interface FaceView {
  key: number;
  name: string;
  standing: "hero" | "known" | "hidden" | "community" | "retired";
  description: string;
  portrait: number;
}
export interface HandoutView {
  title: string;
  html: string;
  picture: number;
  everyone: boolean;
  showings: number;
  key?: number;
  text?: string;
  given?: string[];
  showing?: boolean;
}
export interface RollOnTableArgs {
  scene: number;
  line: number;
}
export interface CheckDraftArgs {
  draft: Draft;
  creating?: boolean;
}
/**
 * A character as typed.
 */
export interface Draft {
  name: string;
  /**
   * @maxItems 2000
   */
  rows: Row[];
  hero_points?: string;
  description?: string;
  notes?: string;
  secrets?: string;
  conditions?: Condition[];
  downgraded?: ("physical" | "mental" | "social")[];
  out_of_play?: boolean;
  xp?: number;
  career?: Career;
  resolve?: number | null;
  resolve_limit?: number;
  portrait?: string;
}
/**
 * An ability as typed. It is `under` a keyword by that row's `id`, which survives a change of name.
 */
export interface Row {
  id: number;
  name: string;
  rating?: string;
  spent?: number;
  category?: ("physical" | "mental" | "social") | null;
  is_keyword?: boolean;
  under?: number | null;
  flaw?: boolean;
  follower?: string;
  checked?: boolean;
  note?: string;
  shift?: number;
  section?: string;
}
/**
 * `character` is None while there are `problems`, which are listed by row, or under "sheet".
 */
export interface CheckedDraft {
  character: Character | null;
  problems: {
    [k: string]: string;
  };
  ratings: {
    [k: string]: RatingView;
  };
  hero?: HeroView;
  budget?: BudgetView;
}
/**
 * What the whole table knows of a hero.
 */
export interface HeroView {
  key: number;
  name: string;
  points: number;
  fresh: number;
  count: number;
  downgraded: ("physical" | "mental" | "social")[];
  conditions: ConditionView[];
  out_of_play: boolean;
  portrait: number;
  /**
   * @minItems 2
   * @maxItems 2
   */
  resolve?: [number, number];
  career?: CareerView;
}
export interface ConditionView {
  name: string;
  effect: string;
  benefit: boolean;
  modifier: number;
  once: boolean;
  bears_on: string[];
  lapses: "" | "session" | "rest" | "defeat" | "healing" | "never";
  lasts: string;
  disables: boolean;
  healed_against: number | null;
  next_session: string | null;
}
export interface CareerView {
  due: number;
  xp: number;
  xp_spent: number;
  banked: number;
  advances?: string[];
}
export interface BudgetView {
  spent: number;
  allowed: number;
  rule: string;
  warnings: string[];
}
export interface AsPlayersSeeArgs {
  draft: Draft;
  standing: "hero" | "known" | "hidden" | "community" | "retired";
}
/**
 * A whole sheet, for the Narrator or the table.
 */
export interface SheetView {
  key: number;
  name: string;
  points: number;
  fresh: number;
  count: number;
  downgraded: ("physical" | "mental" | "social")[];
  conditions: ConditionView[];
  out_of_play: boolean;
  portrait: number;
  /**
   * @minItems 2
   * @maxItems 2
   */
  resolve?: [number, number];
  career?: CareerView;
  abilities: AbilityView[];
  description: string;
  notes: string;
  standing: "hero" | "known" | "hidden" | "community" | "retired";
  earned: number[];
  read_only?: boolean;
  revision?: number;
  secrets?: string;
}
/**
 * Without the fields that are empty, since a sheet may have hundreds.
 */
export interface AbilityView {
  key: number;
  label: string;
  name: string;
  rating?: RatingView;
  bonus?: number;
  category?: "physical" | "mental" | "social";
  keyword?: string;
  is_keyword?: boolean;
  flaw?: boolean;
  follower?: string;
  checked?: boolean;
  note?: string;
  figure?: FigureView;
  shift?: number;
  section?: string;
  follows_sheet?: boolean;
  raised?: boolean;
  about?: FaceView[];
}
export interface FigureView {
  total: number;
  written: string;
  aside: string;
}
export interface CheckArrivalsArgs {
  /**
   * @maxItems 1000
   */
  drafts: Draft[];
  creating?: boolean;
}
/**
 * A name is `taken` by one of the cast or an earlier draft. The lists say what would then change.
 */
export interface CheckedArrival {
  character: Character | null;
  problems: {
    [k: string]: string;
  };
  ratings: {
    [k: string]: RatingView;
  };
  hero?: HeroView;
  budget?: BudgetView;
  taken: string | null;
  if_replaced: string[];
  if_updated: string[];
}
export interface CastNamesArgs {}
export interface SearchArgs {
  text: string;
}
export interface Hit {
  kind: "character" | "ability" | "scene" | "handout" | "note";
  title: string;
  text: string;
  key?: number;
}
export interface EarlierArgs {
  find?: string;
}
export interface EarlierView {
  number: number;
  what: string;
  at: string;
  text: string;
  picture: boolean;
}
export interface EarlierPictureArgs {
  number: number;
}
export interface ChronicleArgs {
  last: number;
  session?: number | null;
  find?: string;
}
export interface LineView {
  text: string;
  aside: string;
  mark:
    | ""
    | "session"
    | "contest"
    | "result"
    | "notice"
    | "scene"
    | "telling"
    | "story"
    | "note"
    | "correction"
    | "handout"
    | "picture"
    | "aloud";
  session: number;
  note?: NoteView;
  aloud?: string;
  picture?: number;
}
export interface NoteView {
  html: string;
  by: string;
  secret: boolean;
  to: string;
  at: string;
  number: number | null;
}
export interface RecapArgs {
  session?: number | null;
}
export interface RecapView {
  markdown: string;
  html: string;
}
export interface HandoutsArgs {}
export interface PictureArgs {
  picture: number;
}
export interface OppositionArgs {}
/**
 * Anyone but a hero, in the Narrator's lists.
 */
export interface OtherView {
  key: number;
  name: string;
  standing: "hero" | "known" | "hidden" | "community" | "retired";
  portrait: number;
  at_hand: number;
}
export interface OthersArgs {}
export interface PortraitArgs {
  who: number | string;
}
export interface OddsArgs {
  bout: number;
}
export interface ForecastView {
  victory: number;
  defeat: number;
  stalemate: number;
  margin: number;
  range: string;
  with_points?: HelpedView;
  assumption: string;
  outcomes: ChanceView[];
  attacker: (0 | 1) | null;
  more: boolean;
  /**
   * @minItems 2
   * @maxItems 2
   */
  uses?: [number, number];
  hint?: string;
}
/**
 * The chance of victory with points spent as needed.
 */
export interface HelpedView {
  victory: number;
  margin: number;
  range: string;
}
export interface ChanceView {
  label: string;
  rank: number;
  chance: number;
}
export interface PlanArgs {
  who: number | string;
  advance: Advance;
}
export interface PlanView {
  gains: GainView[][];
  raises: RaiseView[];
  points: number;
  may_add_flaw: boolean;
  words: string;
  problem: string;
}
export interface GainView {
  kind:
    | "abilities"
    | "keywords"
    | "breakout"
    | "new_breakout"
    | "new_ability"
    | "new_keyword"
    | "drop_flaw"
    | "turn_flaw"
    | "replace";
  words: string;
  abilities: [number | string, string][] | null;
  naming: string;
}
export interface RaiseView {
  ability: number | string;
  label: string;
  rating: RatingView;
  open: boolean;
  room: number;
}
export interface AugmentsArgs {
  who: number | string;
  owner: number;
  bout?: number | null;
  scene?: number | null;
}
export interface AugmentOffer {
  ability: number;
  label: string;
  amount: number;
  helps: boolean;
  hinders: boolean;
}
export interface HelpForArgs {
  bout: number;
  to: string;
}
export interface ExportArgs {
  format: "json" | "text" | "csv" | "xlsx" | "html" | "chronicle" | "recap" | "adventure" | "booklet";
  secrets?: boolean;
  adventure?: string | null;
}
export interface ExportedFile {
  name: string;
  data: string;
}
export interface RulesFileArgs {}
export interface ReadPastedArgs {
  text: string;
  /**
   * @maxItems 1000
   */
  marks?: Marked[];
  marked_in?: string | null;
}
/**
 * Words of a source, and what they are. "same" joins them to the character above.
 */
export interface Marked {
  kind: "character" | "same" | "abilities" | "secret" | "notes" | "description" | "out";
  words: string;
  before?: string;
  owner?: string;
}
export interface ReadingView {
  source: string;
  drafts: Draft[];
  standings: ("hero" | "known" | "hidden" | "community" | "retired")[];
  encoding: string | null;
  starts: number[];
  doubts: DoubtView[];
  marks?: Marked[];
  turned?: ReadingView;
  restorable?: boolean;
}
export interface DoubtView {
  line: number;
  text: string;
  message: string;
  character: number | null;
  row: number | null;
  unread: boolean;
  may_turn: boolean;
  may_start: boolean;
  suggestions: SuggestionView[];
  names: string[];
  parts: PartView[];
}
export interface SuggestionView {
  name: string;
  rating: string;
}
/**
 * One doubt, with abilities that its text may hold and other names that its character may have.
 */
export interface PartView {
  line: number;
  text: string;
  message: string;
  character: number | null;
  row: number | null;
  unread: boolean;
  may_turn: boolean;
  may_start: boolean;
  suggestions: SuggestionView[];
  names: string[];
}
export interface ReadUploadArgs {
  name: string;
  data: string;
  pages?: string | null;
}
export interface PdfPagesArgs {
  name: string;
  data: string;
}
export interface PagesView {
  count: number;
  blocks: BlockView1[];
}
export interface BlockView1 {
  name: string;
  abilities: number;
  pages: number[];
}
export interface RehearseArgs {
  /**
   * @minItems 1
   * @maxItems 2
   */
  plans: [Plan, ...Plan[]];
}
/**
 * How to play the evening. One `scene` may be made `harder`.
 */
export interface Plan {
  spend?: "never" | "needed" | "climax" | "freely";
  ties?: ("instigator" | "lowest" | "highest") | null;
  scene?: number;
  harder?: number;
  adventure?: number | null;
  optional?: boolean;
}
/**
 * It has a report for each plan once there is a first estimate, unless there is a `problem`.
 */
export interface RehearsalView {
  more: boolean;
  progress: number;
  reports: Report[];
  differences: string[];
  problem?: string;
}
/**
 * `points` and `boxes` are what the party starts with. Boxes are None where no scene is of coins.
 */
export interface Report {
  times: number;
  findings: string[];
  scenes: SceneReport[];
  heroes: HeroReport[];
  points: number;
  boxes: number | null;
  point_name: string;
  assumption: string;
  caveats: string[];
  climax: number;
  has_optional: boolean;
  map: string;
  scene_columns: string[];
  hero_columns: string[];
}
/**
 * `points` and `boxes` are the party's means on reaching it. Shares are of evenings.
 */
export interface SceneReport {
  key: number;
  title: string;
  cast: string;
  rated: boolean;
  odds: OddsView | null;
  exchanges: number;
  points: number;
  boxes: number;
  no_points: number;
  hurt: number;
  reached: number;
  unplayed: number;
  dice_alone: number | null;
  spent: number;
  cells: Cell[];
}
export interface OddsView {
  victory: number;
  defeat: number;
  stalemate: number;
  margin: number;
  range: string;
  with_points?: HelpedView;
  assumption: string;
  outcomes: ChanceView[];
}
export interface Cell {
  text: string;
  note?: string;
  share?: number;
}
/**
 * Means for an evening, and the shares of evenings that end with the hero `hurt` or `out` of play.
 */
export interface HeroReport {
  name: string;
  scenes: number;
  spent: number;
  checked: number;
  hurt: number;
  out: number;
  cells: Cell[];
}
export interface OppositionForArgs {
  plan: Plan;
  scene: number;
  wanted: number;
}
export interface AdviceView {
  more: boolean;
  sentence: string;
  harder: number | null;
}
export interface SceneOddsArgs {
  scene: number;
  alone?: boolean;
}
export interface SceneOddsView {
  more: boolean;
  starts: StartView[];
  caveats: string[];
}
export interface StartView {
  victory: number;
  defeat: number;
  stalemate: number;
  margin: number;
  range: string;
  with_points?: HelpedView;
  assumption: string;
  outcomes: ChanceView[];
  who: string;
  hero: number | null;
  name: string;
}
export interface OpenSheetsArgs {
  /**
   * @maxItems 32
   */
  keys: number[];
}
export interface RuleArgs {
  topic: string;
}
export interface RuleView {
  topic: string;
  title: string;
  html: string;
}
export interface VoilaLinksArgs {}
export interface UploadArgs {
  part: string;
  at: number;
  use?: ("handout" | "portrait") | null;
}
export interface LearnCourseArgs {
  device?: string;
}
export interface CourseView {
  lessons: LessonListing[];
  alone: boolean;
  welcome: string;
  heroes: string[];
  ties: TieRules;
  board: "coins" | "d20";
  seed: number;
  sharing: "" | "table" | "club";
  name: string;
}
export interface LessonListing {
  name: string;
  title: string;
  blurb: string;
  part: string;
  screens: number;
  on_path: boolean;
  edition: string;
  reached: number;
  finished: boolean;
}
export interface TieRules {
  rules: ["instigator" | "lowest" | "highest", string][];
  usual: "instigator" | "lowest" | "highest";
}
export interface LearnCodeArgs {
  device?: string;
}
export interface LearnReadCodesArgs {
  codes: string;
}
export interface LearnClubArgs {}
export interface ClubView {
  lessons: string[];
  pupils: PupilView[];
  go_over: string[];
}
export interface PupilView {
  name: string;
  key: number | null;
  marks: (MarkView | null)[];
}
export interface MarkView {
  right: number;
  answered: number;
  finished: boolean;
}
export interface LearnLessonArgs {
  name: string;
  screen: number;
  /**
   * @maxItems 300
   */
  made?: string[];
}
/**
 * Prose comes as HTML.
 */
export interface ScreenView {
  made: string[];
  views: View[];
  news: string[];
  done: boolean;
  choices?: string[];
  reply?: string;
  number: number;
  question: number;
  title: string;
  show: ("board" | "reveal" | "chart" | "sheet" | "rolls" | "odds")[];
  say: string;
  ask: string;
  task: string;
  /**
   * @minItems 2
   * @maxItems 2
   */
  picture?: [string, string];
  why?: string;
  odds?: OutlookView;
  rolls?: TieRuleView[];
  again?: boolean;
}
export interface View {
  seat: SeatView;
  title: string;
  session: number;
  rules: RulesView;
  heroes: HeroView[];
  sheets: SheetView[];
  bout: BoutView | null;
  chronicle?: LineView[];
  stage?: StageView | null;
  showing?: HandoutView[];
  aloud?: AloudView[];
  handouts_revision?: number;
  faces_revision?: number;
  requests?: RequestView[];
  results?: ResultView[];
  narrator?: NarratorView;
  notices?: string[];
  story_revision?: number;
  trouble?: string;
  coach?: CoachView | null;
  coached?: boolean;
  progress_revision?: number;
}
export interface SeatView {
  role: "narrator" | "screen" | "player";
  name: string | null;
  unnamed?: boolean;
}
export interface RulesView {
  settings: Settings;
  house_rules: boolean;
  features: Features;
  point_name: string;
  raises: boolean;
  resistances: ResistanceView[];
  kinds: KindView[];
  boxes: boolean;
  own: OwnRuleView[];
  registered: number;
}
/**
 * A table's rules. The defaults are the Lite preset; a limit of None is no limit.
 *
 * >>> Settings.of("hq2", ties="instigator").augment
 * 'fifth'
 * >>> Settings(penalties=[0, -2, "-25%", "out"], ladder={"easy": -4, "grim": 10}).resistances
 * {'easy': 10, 'grim': 24}
 */
export interface Settings {
  based_on?: "lite" | "hq1" | "hq2" | "glorantha" | "questworlds";
  board?: "coins" | "d20";
  dice?: "results" | "successes";
  ties?: "instigator" | "lowest" | "highest";
  double_fumble?: "tie" | "instigator";
  ability_gives?: "point" | "toss";
  augment?: "tenth" | "fifth" | "flat";
  augment_limit?: number | null;
  hero_point_limit?: number | null;
  penalties?: ("hq1" | "hq2" | "questworlds") | [string, string, string, string];
  bonuses?: ("none" | "hq2" | "questworlds") | [string, string, string, string];
  creation?: "keywords" | "one_best" | "questworlds";
  raise_abilities?: boolean;
  notation?: "W" | "M";
  resistance?: number;
  no_ability?: number;
  new_ability?: number;
  starting_points?: number;
  session_points?: number;
  shared_pool?: boolean;
  real_dice?: boolean;
  ladder?: [string, number][];
  very_high?: number;
  carry_over?: boolean;
  ally_augments?: number | null;
  long_contests?: "heroquest" | "questworlds";
  consequences_for?: "everyone" | "heroes";
  improvement?: "points" | "experience" | "milestones";
  advance_cost?: number;
  house_rules?: string[];
  features?: Features;
}
/**
 * The defaults are Lite's. An empty list or a 0 turns a rule off.
 */
export interface Features {
  point_name?: string;
  sequences?: boolean;
  chained_sequences?: boolean;
  even_ladder?: boolean;
  pass_fail_cycle?: boolean;
  situations?: number[];
  stretches?: number[];
  usual_stretch?: number;
  modifies_resistance?: boolean;
  hindrances?: boolean;
  assured_contests?: boolean;
  plot_edits?: boolean;
  rolled_augments?: number[];
  augments_backfire?: boolean;
  crowding?: number;
  defence?: number[];
  states?: string[];
  benefits?: string[];
  flat_conditions?: boolean;
  conditions_count?: boolean;
  lapsing?: boolean;
  waning?: boolean;
  condition_step?: number;
  benefits_stack?: boolean;
  inferior_by?: number;
  rising_action?: number[];
  close_call?: number;
  climax?: number[];
  attempts?: boolean;
  healing?: number[];
  flaws_follow_sheet?: boolean;
  rolled_hindrances?: boolean;
  depletion?: number[];
  raise_costs?: number[];
  keyword_cost?: number;
  raise_once?: boolean;
  catch_up?: number[];
  successes?: boolean;
  degrees?: boolean;
  zero_is_rolled?: boolean;
  own_rolls_count?: boolean;
  shared_pairings?: boolean;
  strongest_decides?: boolean;
  giving_up?: boolean;
  free_parting_shots?: boolean;
  even_assists?: boolean;
  capped_bids?: boolean;
}
export interface ResistanceView {
  total: number;
  written: string;
  name: string;
}
export interface KindView {
  kind: string;
  title: string;
  many: boolean;
  rated: boolean;
}
export interface OwnRuleView {
  name: string;
  title: string;
  words: string;
}
export interface BoutView {
  key: number;
  abandoned: boolean;
  notes?: string;
  scene?: number;
  prepared?: boolean;
  frame?: FrameView;
  contest?: ContestView;
  outcomes?: OutcomeView[];
  said?: string[];
  open_to_help?: string[];
}
export interface ContestView {
  kind: string;
  title: string;
  goal: string;
  category: ("physical" | "mental" | "social") | null;
  instigator: "first" | "second" | "both";
  waiting_for: string[];
  awaited: boolean;
  revision: number;
  ties: "instigator" | "lowest" | "highest";
  house_rules: string[];
  round?: RoundView;
  features: Features;
  contestants: ContestantView[];
  board: CoinsBoard | D20Board | GroupBoard | ScoredBoard | WageredBoard | ChainedBoard | GeneralBoard;
  offers: OfferView[];
  tactics?: OfferView[];
  assured?: boolean;
  deed?:
    "assist" | "parting" | "disengage" | "recovery" | "hindrance" | "resist" | "draw" | "bolster" | "augment";
  climax?: boolean;
  leads_to?: number;
  /**
   * @minItems 3
   * @maxItems 3
   */
  drawn?: [number | string, number | string, number | string];
  spares_foes?: boolean;
  outcome: OutcomeView | null;
  why: string;
  over: boolean;
  secret: boolean;
  odds_shown: boolean;
  missing: string;
  consequences?: ProposalView[];
}
export interface RoundView {
  dice: string[];
  takes_on: {
    [k: string]: string;
  };
}
export interface ContestantView {
  key: number;
  name: string;
  side: 0 | 1;
  hero: boolean;
  ability: string;
  rating?: RatingView;
  parts?: [string, number][];
}
export interface CoinsBoard {
  phase: "toss" | "use" | "stalemate" | "coup" | "over";
  turn: 0 | 1;
  active: 0 | 1;
  attacker: (0 | 1) | null;
  exchange: number;
  /**
   * @minItems 2
   * @maxItems 2
   */
  opening: [number, number];
  /**
   * @minItems 2
   * @maxItems 2
   */
  coins: [number, number];
  draws: number;
  /**
   * @minItems 2
   * @maxItems 2
   */
  said: [string, string];
  /**
   * @minItems 2
   * @maxItems 2
   */
  tosses: [number | null, number | null];
  /**
   * @minItems 2
   * @maxItems 2
   */
  points: [number, number];
  uses: UseView[];
  last_uses: UseView[];
  offered: UseView | null;
}
export interface UseView {
  by: string;
  side: 0 | 1;
  ability: string;
  text: string;
  points: number | null;
  payer: string;
}
export interface D20Board {
  throw: ThrowView;
  chart: ChartView | null;
}
export interface ThrowView {
  /**
   * @minItems 2
   * @maxItems 2
   */
  names: [string, string];
  /**
   * @minItems 2
   * @maxItems 2
   */
  ratings: [RatingView | null, RatingView | null];
  /**
   * @minItems 2
   * @maxItems 2
   */
  abilities: [string, string];
  /**
   * @minItems 2
   * @maxItems 2
   */
  sums: [string, string];
  instigator: "first" | "second" | "both";
  /**
   * @minItems 2
   * @maxItems 2
   */
  faces: [number | null, number | null];
  /**
   * @minItems 2
   * @maxItems 2
   */
  results?: [ResultStageView[], ResultStageView[]];
  outcome?: ThrowOutcomeView;
  why?: string;
  otherwise?: string;
  tied?: boolean;
}
export interface ResultStageView {
  cause: string;
  result: string;
}
export interface ThrowOutcomeView {
  label: string;
  rank: number;
}
/**
 * Every pair of results, with the instigator's as rows and the present one lit.
 */
export interface ChartView {
  rows: 0 | 1;
  results: string[];
  cells: CellView[][];
}
export interface CellView {
  label: string;
  rank?: number;
  lit?: boolean;
}
export interface GroupBoard {
  throws: ThrowView[];
  scores: [number, number][];
  /**
   * @minItems 2
   * @maxItems 2
   */
  totals: [number, number];
}
export interface ScoredBoard {
  track: number;
  pairings: PairingView[];
  free: string[];
  out: string[];
  last_ended: number | null;
  attempt: AttemptView | null;
}
export interface PairingView {
  throw: ThrowView;
  last: ThrowView | null;
  /**
   * @minItems 2
   * @maxItems 2
   */
  points: [number, number];
  /**
   * @minItems 2
   * @maxItems 2
   */
  stances: [string, string];
  exchange: number;
  live: boolean;
  loser: number | null;
  /**
   * @minItems 2
   * @maxItems 2
   */
  crowding: [number, number];
  /**
   * @minItems 2
   * @maxItems 2
   */
  waiting: [string[], string[]];
  yielded: boolean;
}
export interface AttemptView {
  words: string;
  throw: ThrowView;
  rolling: boolean;
}
export interface WageredBoard {
  throw: ThrowView;
  last: ThrowView | null;
  exchange: number;
  acting: 0 | 1;
  /**
   * @minItems 2
   * @maxItems 2
   */
  points: [number | null, number | null];
  /**
   * @minItems 2
   * @maxItems 2
   */
  change: [number, number];
  /**
   * @minItems 2
   * @maxItems 2
   */
  moved: [number, number];
  bid: number;
  most: number | null;
  losses: number[];
  attempt: AttemptView | null;
}
export interface ChainedBoard {
  throw: ThrowView;
  last: ThrowView | null;
  exchange: number;
  resolve: ResolveView[];
  attempt: AttemptView | null;
}
export interface ResolveView {
  name: string;
  side: 0 | 1;
  left: number | null;
  lost: number;
  out: boolean;
}
export interface GeneralBoard {
  throw: ThrowView;
  last: ThrowView | null;
  rolling: boolean;
  score: [number, number] | null;
}
export interface OfferView {
  id: string;
  verb: string;
  by: string;
  choice: string;
  pairing: number;
  label: string;
  note?: string;
  blocked?: string;
  dice?: string[];
  optional?: boolean;
  amount?: Amount;
  ability?: "any" | "another";
  reopens?: boolean;
}
/**
 * A number that a move takes. It is typed, unless there are `steps` to pick from.
 */
export interface Amount {
  label: string;
  value: number;
  steps?: number[];
}
export interface ProposalView {
  proposal: Consequence;
  sentence: string;
}
/**
 * The scene being played.
 */
export interface StageView {
  title: string;
  html: string;
  present: FaceView[];
  backdrop: number;
  key?: number;
}
/**
 * Words that are being held up to this seat.
 */
export interface AloudView {
  html: string;
  to: string;
}
export interface RequestView {
  key: number;
  text: string;
  yes: string;
  description?: string;
  abilities?: AbilityView[];
  warnings?: string[];
  other_ways?: ["doubled" | "rolled", string][];
}
export interface ResultView {
  name: string;
  rank: number;
  headline: string;
  goal: string;
}
export interface NarratorView {
  undo: StepView | null;
  redo: StepView | null;
  cast_revision: number;
  opposition?: OtherView[];
  waiting?: WaitingView[];
  unsettled?: UnsettledView[];
  text_revision?: number;
  upcoming?: NextView[];
}
export interface StepView {
  id: number;
  label: string;
}
export interface WaitingView {
  key: number;
  title: string;
  stage: string;
  scene: number | null;
}
export interface UnsettledView {
  key: number;
  title: string;
  consequences: string[];
}
export interface CoachView {
  heard: string[];
  topic: string;
  rule: string;
  here: string;
  choices: string[];
  cue: string;
  more: boolean;
}
export interface OutlookView {
  victory: number;
  defeat: number;
  stalemate: number;
  margin: number;
  range: string;
  with_points?: HelpedView;
  assumption: string;
  outcomes: ChanceView[];
  of: string;
}
export interface TieRuleView {
  ties: "instigator" | "lowest" | "highest";
  rule: string;
  wins: string;
  odds: OddsView;
  grid: GridView;
}
/**
 * The 400 rolls, with the first side's faces as rows, and what each side's faces show.
 */
export interface GridView {
  ranks: number[];
  /**
   * @minItems 2
   * @maxItems 2
   */
  results: [string[], string[]];
}
export interface LearnPlanArgs {
  name: string;
  screen: number;
  advance: Advance;
}
export interface LearnPracticeArgs {
  hero: string;
  level: "easy" | "best";
  seed: number;
  /**
   * @maxItems 300
   */
  made?: string[];
  kind?: "coins" | "d20";
}
export interface PracticeView {
  made: string[];
  views: View[];
  news: string[];
  done: boolean;
  say: string;
  objection: string;
  hint: string;
  review: ReviewView[];
}
export interface ReviewView {
  best: boolean;
  text: string;
}
export interface LearnQuizArgs {
  seed: number;
  number: number;
  missed?: number[];
  /**
   * @maxItems 300
   */
  made?: string[];
}
export interface LearnRollD20SArgs {
  /**
   * @minItems 2
   * @maxItems 2
   */
  ratings: [string, string];
  ties: "instigator" | "lowest" | "highest";
  seed: number;
}
export interface TrialsView {
  odds: OddsView;
  trials: number[];
}
export interface LearnTossCoinsArgs {
  /**
   * @minItems 2
   * @maxItems 2
   */
  uses: [number, number];
  seed: number;
}
export interface LearnRuleArgs {
  topic: string;
  settings?: Settings | null;
}
export interface LearnSummaryArgs {}
export interface SummaryView {
  rules: RuleView[];
  page: string;
}
export interface ExplorerView {
  controls: Controls;
  /**
   * @minItems 2
   * @maxItems 2
   */
  ratings: [RatingView, RatingView];
  own_preset: string;
  point_name: string;
  cast_revision: number;
  others: string[];
  comparison?: ComparisonPage;
  d20?: D20Page;
  coins?: CoinPage;
  party?: PartyPage;
  problem?: string;
}
export interface Controls {
  kind: "d20" | "coins";
  party: boolean;
  rules: string | null;
  beside: string | null;
  instigator: "first" | "second" | "both";
  rating: number | string;
  resistance: number | string;
  ties: ("instigator" | "lowest" | "highest") | null;
  wanted: number;
  /**
   * @minItems 2
   * @maxItems 2
   */
  coins: [number, number];
  /**
   * @minItems 2
   * @maxItems 2
   */
  uses: [number, number];
  /**
   * @minItems 2
   * @maxItems 2
   */
  play: ["best" | "always" | "never", "best" | "always" | "never"];
  stalemate: "end" | "continue";
  /**
   * @minItems 2
   * @maxItems 2
   */
  sheets: [string | null, string | null];
  category: "physical" | "mental" | "social";
  relevant: {
    [k: string]: string[];
  };
}
export interface ComparisonPage {
  sets: SetView[];
  ratings?: RatingView[];
  sentences: string[];
}
export interface SetView {
  name: string;
  odds: OddsView;
  ranks?: [number, number][][];
}
export interface D20Page {
  odds: OddsView;
  with_point: number;
  bars: BarView[];
  worth: WorthView[];
  grid: GridView;
  curves: CurvesView;
  found: FoundView;
}
export interface BarView {
  ties: "instigator" | "lowest" | "highest";
  instigator: "first" | "second" | "both";
  odds: OddsView;
}
export interface WorthView {
  label: string;
  victory: number;
}
export interface CurvesView {
  ratings: RatingView[];
  lines: CurveView[];
}
export interface CurveView {
  ties: "instigator" | "lowest" | "highest";
  instigator: "first" | "second" | "both";
  victory: number[];
}
export interface FoundView {
  total: number;
  written: string;
  victory: number;
}
export interface CoinPage {
  odds: OddsView;
  /**
   * @minItems 2
   * @maxItems 2
   */
  sides: [CoinSideView, CoinSideView];
}
export interface CoinSideView {
  name: string;
  points: number;
  uses: number;
  downgraded: boolean;
  abilities: BoxView[];
  relevant: string[];
  worth: CoinWorthView[];
}
export interface BoxView {
  label: string;
  checked: boolean;
}
export interface CoinWorthView {
  label: string;
  odds: OddsView;
}
export interface PartyPage {
  opposition: string[];
  heroes: PartyHero[];
  left_out: number;
  assumption: string;
}
export interface PartyHero {
  name: string;
  rows: PartyRow[];
}
export interface PartyRow {
  rating: RatingView;
  best: string;
  relevant: string[];
  uses: number;
  unsorted: boolean;
  category: "physical" | "mental" | "social";
  thin: boolean;
  cells: MatchupView[];
}
export interface MatchupView {
  rating: RatingView;
  best: string;
  relevant: string[];
  uses: number;
  unsorted: boolean;
  victory: number;
  with_point: number | null;
  defeat: number;
  outmatched: boolean;
}
export interface InvitationsView {
  lan: boolean;
  proxied: boolean;
  host: boolean;
  reached: boolean;
  addresses: string[];
  seats: Invitation[];
}
export interface Invitation {
  seat: string;
  label: string;
  key: string;
  url: string;
  here: boolean;
}
export interface CampaignsView {
  open: string;
  folder: string;
  largest_export: number;
  campaigns: Shelved[];
}
export interface Shelved {
  id: string;
  path: string;
  title: string;
  session: number;
  heroes: string[];
  sample: boolean;
  trouble: string;
}
export const REPEATING: string[] = ["shift_resource","award","award_xp","undo","redo"];
export const LASTING: string[] = ["open_sheets"];
export const WORDED: string[] = ["add_handout.text","ask_to_edit_plot.fact","describe.description","describe.notes","dismiss.notice","edit_ability.note","edit_contest.text","edit_handout.text","edit_note.text","edit_plot.fact","edit_scene.notes","edit_scene.text","frame_contest.goal","keep_secrets.secrets","move.text","new_contest.goal","note.text","offer_augment.text","propose_contest.goal","read_aloud.text","set_rules.preset","withdraw_request.reason","write_in.text"];
