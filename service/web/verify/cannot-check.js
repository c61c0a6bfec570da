/** The game could not be checked. That is neither a verdict of valid nor one of invalid. */
export class CannotCheck extends Error {}
