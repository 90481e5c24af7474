// The kit of a game that has no kit.typ of its own.
#import "press.typ": *
#show: kit-document
#rulebook()
