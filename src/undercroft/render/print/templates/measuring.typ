// Sets no page. It reports in points how tall each part of the module would be.

#import "key.typ": *
#show: basics
#show: styled
#show link: it => it.body

#context {
  let height(body, width: column) = (measure(block(width: width, body)).height + gap).pt()
  let report = (
    sheet: (columns: leaf.across, width: wide.pt(), column: column.pt(), height: tall.pt(), gap: gap.pt(), banner: (banner-height + gap).pt()),
    briefing: height(briefing(data.briefing), width: wide),
    sections: data.scales.map(scale => data.sections.map(part => height(text(size: scale * body-size, section(part))))),
    units: data.units.map(floor => floor.map(part => height(unit(part)))),
  )
  [#metadata(report)<measures>]
}
