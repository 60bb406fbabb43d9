// The handouts by themselves.

#import "common.typ": *
#import "sheets.typ": slips
#show: basics

#set page(paper: paper, margin: 12mm)
#slips(data.handouts)
